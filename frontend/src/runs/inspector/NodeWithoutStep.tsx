import { CircleCheck, CircleSlash, Clock } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../../i18n";
import { formatFew } from "../../i18n/format";
import { Button, NodeIcon, Notice, StatusBadge } from "../../kit";
import type { Names } from "../names";
import type { Playback } from "../playback/usePlayback";
import { whyAbsent } from "../reasoning/causes";
import { awaitedBy, type WaitingJoin } from "../reasoning/joins";
import { Section } from "../values/ValueSection";
import { Causes } from "./Causes";

function Heading({ node, names, children }: { node: string; names: Names; children?: ReactNode }) {
  return (
    <div className="step-heading">
      <NodeIcon large nodeType={names.type(node)} />
      <div>
        <h2>{names.node(node)}</h2>
      </div>
      {children}
    </div>
  );
}

export function NotReached({ playback, node, names }: { playback: Playback; node: string; names: Names }) {
  const { film, frame, shown, dispatch } = playback;
  const causes = whyAbsent(film, frame, shown, node, names);
  const elsewhere = film.steps.find((step) => step.node === node);
  return (
    <>
      <Heading node={node} names={names} />
      <Notice>
        {film.end && !elsewhere ? t("The run never came here.") : t("The run has not come here at this point.")}
      </Notice>
      <Causes title={t("Why it did not run")} causes={causes} film={film} names={names} />
      {elsewhere && (
        <div className="row">
          <Button onClick={() => dispatch({ type: "show", seq: elsewhere.seq })}>
            {t("Go to step {seq}", { seq: elsewhere.seq })}
          </Button>
        </div>
      )}
    </>
  );
}

const listNodes = (nodes: string[], names: Names) => formatFew(nodes.map((node) => `“${names.node(node)}”`));

export function JoinNotice({ join, names }: { join: WaitingJoin; names: Names }) {
  const words = { name: names.node(join.node), others: listNodes(awaitedBy(join), names) };
  return (
    <Notice tone="warn" icon={Clock} title={t("“{name}” is waiting for {others}", words)}>
      {names.spec(join.node)?.join === "all"
        ? t("It runs when a branch has arrived by every edge.")
        : t("It runs when no other branch can still come.")}
    </Notice>
  );
}

export function JoinDetails({ join, names }: { join: WaitingJoin; names: Names }) {
  return (
    <>
      <Heading node={join.node} names={names}>
        <StatusBadge status="waiting" />
      </Heading>
      <JoinNotice join={join} names={names} />
      <Section title={t("Branches")}>
        <ul className="value-box verdicts">
          {join.approaches.map(({ edge, arrived, awaited }) => (
            <li key={edge.id} data-taken={Boolean(arrived)}>
              {arrived ? <CircleCheck /> : awaited.length > 0 ? <Clock /> : <CircleSlash />}
              <span>{t("Coming from {name}", { name: names.node(edge.from) })}</span>
              <em>{arrived ? t("Arrived") : awaited.length > 0 ? t("On its way") : t("Not coming")}</em>
              {awaited.length > 0 && <small>{t("Now at {names}", { names: listNodes(awaited, names) })}</small>}
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}
