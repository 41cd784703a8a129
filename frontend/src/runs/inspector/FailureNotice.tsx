import { Pencil, Users } from "lucide-react";
import type { ReactNode } from "react";
import { can } from "../../api/client";
import type { Spot } from "../../designer/spot";
import { failureSentence } from "../../fields/sentence";
import { t } from "../../i18n";
import { Button, LinkButton, Notice, type Tone } from "../../kit";
import type { Failure } from "../api";
import type { Names } from "../names";
import type { Film } from "../playback/film";
import { remedyOf } from "../reasoning/remedy";
import { useWays } from "./context";

interface Props {
  title: string;
  failure: Failure;
  film: Film;
  names: Names;
  tone?: Tone;
  /** Buttons beside the one that opens the designer. */
  children?: ReactNode;
}

export function FailureNotice({ title, failure, film, names, tone = "bad", children }: Props) {
  const { edit } = useWays();
  const { advice, spot } = remedyOf(failure, film, names);
  return (
    <Notice tone={tone} title={title}>
      <p className="failure-message">{failureSentence(failure, names.document)}</p>
      {advice && <p>{advice}</p>}
      <div className="row failure-actions">
        {children}
        {failure.code === "nobody_to_ask" && can("admin") && (
          <LinkButton size="small" icon={Users} href="/settings/members">
            {t("Members")}
          </LinkButton>
        )}
        {edit && spot && (
          <Button size="small" icon={Pencil} onClick={() => edit(spot)}>
            {editLabel(spot, names)}
          </Button>
        )}
      </div>
    </Notice>
  );
}

function editLabel({ kind, id, field }: Spot, names: Names): string {
  if (kind === "edge") return t("Edit the condition");
  const label = names.type(id)?.fields.find(({ name }) => name === field)?.label;
  return t("Edit “{name}”", { name: label ? t(label) : names.node(id) });
}
