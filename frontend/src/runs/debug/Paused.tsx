import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CirclePause, Pencil } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { can, getAll } from "../../api/client";
import type { ValueObject } from "../../api/json";
import { t } from "../../i18n";
import { formatList } from "../../i18n/format";
import { ErrorState, IconButton, Notice } from "../../kit";
import type { Run } from "../api";
import { variableLabels } from "../inspector/labels";
import type { Names } from "../names";
import { stopOf, type Film } from "../playback/film";
import { Section } from "../values/ValueSection";
import { ValueView } from "../values/ValueView";
import "./debug.css";

const ChangeDialog = lazy(() => import("./ChangeDialog"));

/** The tip of a branch: a node that it is about to visit, or the step `seq` that is under way. */
export interface Position {
  key: string;
  node: string;
  scope?: number;
  seq?: number;
  variables: ValueObject;
  /** The names of the variables that are too large to be changed. */
  large: string[];
}

interface Props {
  film: Film;
  run: Run;
  names: Names;
}

/** Where a paused run stands, and what each of its branches holds. */
export function Paused({ film, run, names }: Props) {
  const stop = stopOf(film);
  const positions = useQuery({
    queryKey: ["run-variables", run.id, film.length],
    queryFn: () => getAll<Position>(`runs/${run.id}/variables/`),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const stopFirst = (positions.data ?? []).toSorted(
    (a, b) => Number(b.key === stop?.key) - Number(a.key === stop?.key),
  );
  return (
    <>
      <Notice
        tone="warn"
        icon={CirclePause}
        title={stop ? t("Paused before “{name}”", { name: names.node(stop.node!) }) : t("Paused")}
      >
        {!stop && t("No new step starts until the run is resumed.")}
      </Notice>
      {positions.error && <ErrorState error={positions.error} onRetry={positions.refetch} />}
      {stopFirst.map((position) => (
        <Branch key={position.key} position={position} film={film} run={run} names={names} />
      ))}
    </>
  );
}

function Branch({ position, film, run, names }: Props & { position: Position }) {
  const [changing, setChanging] = useState<string>();
  const { node, scope, seq, variables, large } = position;
  if (Object.keys(variables).length + large.length === 0) return null;
  const labels = variableLabels(names);
  const pass = film.passes.get(scope ?? 0);
  const name = names.node(node);
  const title = [
    seq ? t("Variables at “{name}”", { name }) : t("Variables before “{name}”", { name }),
    pass && t("Pass {number}", { number: pass.index + 1 }),
  ];
  const changeButton = (variable: string) => ({
    links: (
      <IconButton
        size="small"
        icon={Pencil}
        label={t("Change {name}", { name: labels(variable) })}
        onClick={() => setChanging(variable)}
      />
    ),
  });
  return (
    <Section title={title.filter(Boolean).join(" · ")}>
      <div className="paused-variables">
        <ValueView
          value={variables}
          labels={labels}
          leads={can(run.test ? "edit" : "admin") ? changeButton : undefined}
        />
      </div>
      {large.length > 0 && <small>{t("Too large to change: {names}", { names: formatList(large.map(labels)) })}</small>}
      {changing !== undefined && (
        <Suspense>
          <ChangeDialog
            run={run}
            position={position}
            name={changing}
            label={labels(changing)}
            onClose={() => setChanging(undefined)}
          />
        </Suspense>
      )}
    </Section>
  );
}
