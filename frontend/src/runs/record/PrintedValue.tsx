/** A value laid out whole, since paper has no pager and no folds. What is left out is said. */
import { plural, t } from "../../i18n";
import { Aside, type Logged } from "../playback/entries";
import { type Labels } from "../values/ValueView";
import { inWords, rowsOf } from "../values/words";

const MOST_ROWS = 100;
const MOST_CHARACTERS = 4000;

export function PrintedValue({ value, labels }: { value: Logged | undefined; labels?: Labels }) {
  if (value instanceof Aside) return <i>{`${inWords(value)} · ${t("not printed")}`}</i>;
  const rows = rowsOf(value);
  if (rows.length === 0) return <PrintedWords words={inWords(value)} />;
  return (
    <>
      <dl className="record-value">
        {rows.slice(0, MOST_ROWS).map(([key, member]) => (
          <div key={key}>
            <dt>{typeof key === "number" ? key + 1 : (labels?.(key) ?? key)}</dt>
            <dd>
              <PrintedValue value={member} />
            </dd>
          </div>
        ))}
      </dl>
      {rows.length > MOST_ROWS && (
        <i>{plural(rows.length - MOST_ROWS, "{count} more is not printed.", "{count} more are not printed.")}</i>
      )}
    </>
  );
}

function PrintedWords({ words }: { words: string }) {
  const over = words.length - MOST_CHARACTERS;
  return (
    <span className="record-words">
      {words.slice(0, MOST_CHARACTERS)}
      {over > 0 && (
        <i>… {plural(over, "{count} more character is not printed.", "{count} more characters are not printed.")}</i>
      )}
    </span>
  );
}
