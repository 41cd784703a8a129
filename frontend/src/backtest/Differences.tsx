import { isObject, type Value } from "../api/json";
import { groupBy } from "../document/groupBy";
import { keyLabel, valueInWords } from "../fields/values/labels";
import { t } from "../i18n";
import { statusName } from "../kit";
import { gaveLabels, settingLabels } from "../runs/inspector/labels";
import { useNames, type Names } from "../runs/names";
import type { Compared, Difference } from "./api";
import type { Shown } from "./paths";
import { passName } from "./wording";

interface Props {
  compared: Compared;
  before: Shown;
  after: Shown;
  selected: string | null;
  onSelect: (node: string) => void;
}

function keysInWords({ node, part, path }: Difference, names: Names): string[] {
  const [first] = path;
  if (node === null || typeof first !== "string") return path.map(keyLabel);
  const labels = part === "request" ? settingLabels(node, names) : gaveLabels(node, names);
  const label = first === "error" ? t("Error") : labels(first);
  return [label === first ? keyLabel(first) : label, ...path.slice(1).map(keyLabel)];
}

function inWords(value: Value | undefined, { part, path }: Difference) {
  if (value === undefined) return <i className="muted">{t("not there")}</i>;
  const isFailure =
    part === "output" && path.join() === "error" && isObject(value) && "code" in value && "message" in value;
  return isFailure ? <span title={String(value.message)}>{statusName("failed")}</span> : valueInWords(value);
}

/** The values that differ, under the step that they belong to. */
export function Differences({ compared: { differences, more }, before, after, selected, onSelect }: Props) {
  const names = useNames(after.document);
  if (differences.length === 0) return <p className="muted">{t("No values differ in the steps that both took.")}</p>;
  const steps = [...groupBy(differences, ({ node, passes, part }) => [node, passes, part].join(" "))];
  const heading = ({ node, passes, part }: Difference) =>
    node === null ? (
      t("Result")
    ) : (
      <button type="button" onClick={() => onSelect(node)}>
        {[names.node(node), passName(passes), part === "request" && t("Request")].filter(Boolean).join(" · ")}
      </button>
    );
  return (
    <table className="differences">
      <caption>{t("Values that differ")}</caption>
      <thead>
        <tr>
          <td />
          <th scope="col">{before.name}</th>
          <th scope="col">{after.name}</th>
        </tr>
      </thead>
      {steps.map(([key, rows]) => (
        <tbody key={key} data-selected={(selected !== null && rows[0]!.node === selected) || undefined}>
          <tr>
            <th scope="rowgroup" colSpan={3}>
              {heading(rows[0]!)}
            </th>
          </tr>
          {rows.map((row, index) =>
            row.more ? (
              <More key={index} />
            ) : (
              <tr key={index}>
                <th scope="row">{keysInWords(row, names).join(" › ") || t("Value")}</th>
                <td>{inWords(row.before, row)}</td>
                <td>{inWords(row.after, row)}</td>
              </tr>
            ),
          )}
        </tbody>
      ))}
      {more && (
        <tfoot>
          <More />
        </tfoot>
      )}
    </table>
  );
}

function More() {
  return (
    <tr>
      <td colSpan={3} className="muted">
        {t("More values differ than are shown.")}
      </td>
    </tr>
  );
}
