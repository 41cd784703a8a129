import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { Spot } from "../../designer/spot";
import { failureSentence } from "../../fields/sentence";
import { t } from "../../i18n";
import { Button, Notice, type Tone } from "../../kit";
import type { Failure } from "../api";
import type { Names } from "../names";
import { spotOf } from "../reasoning/remedy";
import { advice } from "../wording";
import { useWays } from "./context";

interface Props {
  title: string;
  failure: Failure;
  names: Names;
  tone?: Tone;
  /** Buttons beside the one that opens the designer. */
  children?: ReactNode;
}

export function FailureNotice({ title, failure, names, tone = "bad", children }: Props) {
  const { edit } = useWays();
  const next = advice(failure);
  const spot = edit && spotOf(failure, names);
  return (
    <Notice tone={tone} title={title}>
      <p className="failure-message">{failureSentence(failure, names.document)}</p>
      {next && <p>{next}</p>}
      {(spot || children) && (
        <div className="row failure-actions">
          {children}
          {spot && (
            <Button size="small" icon={Pencil} onClick={() => edit(spot)}>
              {editLabel(spot, names)}
            </Button>
          )}
        </div>
      )}
    </Notice>
  );
}

function editLabel({ kind, id, field }: Spot, names: Names): string {
  if (kind === "edge") return t("Edit the condition");
  const label = names.type(id)?.fields.find(({ name }) => name === field)?.label;
  return label ? t("Edit “{field}”", { field: t(label) }) : t("Edit the node");
}
