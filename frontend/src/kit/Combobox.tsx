import { useId, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from "react";
import { Input, LONGEST_SEARCH } from "./inputs";
import "./combobox.css";

export interface Suggestion {
  value: string;
  label: string;
  detail?: string;
}

type Props = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  /** The chosen option's label, shown while nothing is being typed. */
  chosen: string;
  /** What is being typed; undefined while the list is closed. */
  query: string | undefined;
  onQuery: (query: string | undefined) => void;
  suggestions: Suggestion[];
  /** Shown below the suggestions. */
  note?: ReactNode;
  /** Empty when the box is cleared. */
  onChange: (value: string) => void;
};

/** A box to search in and pick from. The list opens in the page's flow, so no dialog or small screen clips it. */
export function Combobox({ chosen, query, onQuery, suggestions, note, onChange, ...rest }: Props) {
  const id = useId();
  const [active, setActive] = useState(0);
  const isOpen = query !== undefined;
  const current = isOpen ? suggestions[active] : undefined;

  function search(text: string) {
    setActive(0);
    onQuery(text);
  }

  function pick(value: string) {
    onChange(value);
    onQuery(undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && !isOpen) search("");
    else if (step) setActive((active + step + suggestions.length) % suggestions.length || 0);
    else if (event.key === "Enter" && current) pick(current.value);
    else if (event.key === "Escape" && isOpen) onQuery(undefined);
    else if (event.key !== "Enter" || !isOpen) return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div className="combobox">
      <Input
        {...rest}
        role="combobox"
        maxLength={LONGEST_SEARCH}
        aria-autocomplete="list"
        aria-expanded={isOpen && suggestions.length > 0}
        aria-controls={id}
        aria-activedescendant={current && `${id}-${active}`}
        value={query ?? chosen}
        onClick={({ currentTarget }) => (chosen ? currentTarget.select() : isOpen || search(""))}
        onChange={({ target }) => {
          // Half a name must not be sent as the person who was chosen before.
          if (chosen) onChange("");
          search(target.value);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => onQuery(undefined)}
      />
      <div className="combobox-list" hidden={!isOpen} onMouseDown={(event) => event.preventDefault()}>
        <ul id={id} role="listbox" aria-label={rest.placeholder} hidden={suggestions.length === 0}>
          {suggestions.map(({ value, label, detail }, at) => (
            <li key={value} id={`${id}-${at}`} role="option" aria-selected={at === active} onClick={() => pick(value)}>
              <span className="truncate">{label}</span>
              <small className="truncate">{detail}</small>
            </li>
          ))}
        </ul>
        {note && <small role="status">{note}</small>}
      </div>
    </div>
  );
}
