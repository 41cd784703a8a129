import { GripVertical } from "lucide-react";
import { useEffect, useRef, useState, type KeyboardEvent } from "react";
import type { NodeType } from "../api/flow";
import { t } from "../i18n";
import { NodeIcon, SearchInput, Tooltip } from "../kit";
import { isForThePage } from "./commands/keys";
import { useDraft, useEditor } from "./editor";
import { aboutType, typeGroups, typesInOrder } from "./families";
import { addNext, dragFromPalette } from "./gestures/place";
import { search } from "./search";
import "./palette.css";

function Item({ type }: { type: NodeType }) {
  const editor = useEditor();
  // Pointer events do not count clicks, and a double click should add one node.
  const clicks = useRef(0);
  const addOnce = () => clicks.current < 2 && addNext(editor, type);
  return (
    <Tooltip content={t(type.help)} side="right">
      <button
        type="button"
        className="palette-item"
        onPointerDown={(event) => {
          clicks.current = 0;
          dragFromPalette(editor, type, event.nativeEvent, addOnce);
        }}
        onMouseDown={({ detail }) => (clicks.current = detail)}
        // A pointer's click is told from its drag above. This one came from the keyboard or a screen reader.
        onClick={(event) => event.detail === 0 && addNext(editor, type)}
      >
        <NodeIcon nodeType={type} />
        <span className="truncate">{t(type.title)}</span>
        <GripVertical />
      </button>
    </Tooltip>
  );
}

export function Palette() {
  const editor = useEditor();
  const [query, setQuery] = useState("");
  const box = useRef<HTMLInputElement>(null);
  const hasStart = useDraft(({ document }) => document.nodes.some((node) => node.type === "start"));
  const offered = typesInOrder(editor.types).filter((type) => type.type !== "start" || !hasStart);
  const found = search(offered, query, (type) => [t(type.title), aboutType(type)]);

  useEffect(() => {
    const focusOnSlash = (event: globalThis.KeyboardEvent) => {
      if (event.key !== "/" || !isForThePage(event)) return;
      event.preventDefault();
      box.current?.select();
    };
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);

  function onKeyDown({ key, nativeEvent }: KeyboardEvent) {
    if (nativeEvent.isComposing) return;
    if (key === "Escape") editor.focusCanvas();
    if (key !== "Enter" || !query.trim() || !found[0]) return;
    nativeEvent.preventDefault();
    addNext(editor, found[0]);
    setQuery("");
  }

  return (
    <aside className="palette" aria-label={t("Nodes to add")}>
      <div className="palette-search">
        <SearchInput
          ref={box}
          label={t("Search nodes")}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          onKeyDown={onKeyDown}
        />
        {!query && <kbd aria-hidden>/</kbd>}
      </div>
      {query.trim() ? (
        <div className="palette-found">
          {found.map((type) => (
            <Item key={type.type} type={type} />
          ))}
          {found.length === 0 && <p className="muted">{t("Nothing matches.")}</p>}
        </div>
      ) : (
        typeGroups(editor.types).map(([title, types]) => {
          const members = types.filter((type) => offered.includes(type));
          return (
            members.length > 0 && (
              <div key={title} role="group" aria-label={title}>
                <h2>{title}</h2>
                {members.map((type) => (
                  <Item key={type.type} type={type} />
                ))}
              </div>
            )
          );
        })
      )}
    </aside>
  );
}
