import { Move } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Selected } from "../canvas/FlowView";
import { STATES } from "../canvas/states";
import { plural, t } from "../i18n";
import { classes } from "../kit";
import type { Change, Detail } from "./changes";

const TONES = { added: "good", removed: "bad", changed: "warn" };

interface Props {
  changes: Change[];
  moved: number;
  selected: Selected | null;
  onSelect: (selection: Selected) => void;
}

export function ChangeList({ changes, moved, selected, onSelect }: Props) {
  return (
    <div className="versions-changes" tabIndex={0}>
      <h3>
        {changes.length
          ? plural(changes.length, "{count} change", "{count} changes")
          : t("Nothing that affects a run has changed.")}
      </h3>
      <ul>
        {changes.map((change) => (
          <Entry
            key={`${change.kind} ${change.id}`}
            change={change}
            isSelected={change.kind === selected?.kind && change.id === selected.id}
            onSelect={onSelect}
          />
        ))}
      </ul>
      {moved > 0 && (
        <p className="row muted">
          <Move />
          {plural(moved, "{count} card was moved on the canvas.", "{count} cards were moved on the canvas.")}
        </p>
      )}
    </div>
  );
}

function Entry({ change, isSelected, onSelect }: { change: Change; isSelected: boolean } & Pick<Props, "onSelect">) {
  const { kind, id, state, title, details } = change;
  const { icon: Icon, name } = STATES[state]!;
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isSelected) element.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);
  return (
    <li ref={element} className="versions-change" data-selected={isSelected || undefined}>
      <span className={classes("versions-mark", TONES[state])}>
        <Icon size={12} role="img" aria-label={name()} />
      </span>
      {kind === "node" || kind === "edge" ? (
        <button type="button" aria-pressed={isSelected} onClick={() => onSelect({ kind, id })}>
          {title}
        </button>
      ) : (
        <b>{title}</b>
      )}
      <dl>
        {details.map((detail, place) => (
          <BeforeAndAfter key={place} {...detail} />
        ))}
      </dl>
    </li>
  );
}

function BeforeAndAfter({ label, before, after }: Detail) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {before && <del className="bad">{before}</del>}
        {after && <ins className="good">{after}</ins>}
      </dd>
    </div>
  );
}
