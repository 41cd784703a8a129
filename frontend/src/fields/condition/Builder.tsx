import { Plus, X } from "lucide-react";
import { useState } from "react";
import { t } from "../../i18n";
import { Button, IconButton } from "../../kit";
import { BLANK, extended, isGroup, without, type Condition, type Joiner } from "./model";
import { RuleRow } from "./RuleRow";
import "./condition.css";

const WORDS: Record<Joiner, string> = { and: t("and"), or: t("or") };

interface Props {
  condition: Condition;
  onChange: (condition: Condition) => void;
}

export function Builder(props: Props) {
  return (
    <div className="builder">
      <Rows {...props} />
    </div>
  );
}

function Rows({ condition, onChange }: Props) {
  const [hasAdded, setHasAdded] = useState(false);
  const group = isGroup(condition) ? condition : undefined;
  const parts = group?.parts ?? [condition];
  const change = (at: number) => (part: Condition) =>
    onChange(group ? { ...group, parts: parts.with(at, part) } : part);

  function add(joiner: Joiner) {
    setHasAdded(true);
    onChange(extended(condition, joiner));
  }

  return (
    <>
      {parts.map((part, at) => (
        <div key={at} className="builder-part" role="group" aria-label={t("Part {number}", { number: at + 1 })}>
          {group && at > 0 && (
            <button
              type="button"
              className="builder-joiner"
              title={t("Switch between “and” and “or”")}
              onClick={() => onChange({ ...group, joiner: group.joiner === "and" ? "or" : "and" })}
            >
              {WORDS[group.joiner]}
            </button>
          )}
          {isGroup(part) ? (
            <div className="builder-group">
              <Rows condition={part} onChange={change(at)} />
            </div>
          ) : (
            <div className="builder-rule">
              <RuleRow rule={part} onChange={change(at)} autoFocus={hasAdded && part === BLANK} />
              {group && (
                <IconButton
                  icon={X}
                  size="small"
                  label={t("Remove this part")}
                  onClick={() => onChange(without(group, at))}
                />
              )}
            </div>
          )}
        </div>
      ))}
      <div className="builder-more">
        {(["and", "or"] as const).map((joiner) => (
          <Button
            key={joiner}
            variant="quiet"
            size="small"
            icon={Plus}
            aria-label={t("Add a part with “{word}”", { word: WORDS[joiner] })}
            onClick={() => add(joiner)}
          >
            {WORDS[joiner]}
          </Button>
        ))}
        {!isGroup(condition) && condition.left && (
          <Button className="push" variant="quiet" size="small" onClick={() => onChange(BLANK)}>
            {t("Clear")}
          </Button>
        )}
      </div>
    </>
  );
}
