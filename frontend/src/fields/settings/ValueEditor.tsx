/** Any value, however nested, without JSON. The three editors here hold each other. */
import { SquareFunction } from "lucide-react";
import { useState } from "react";
import { isNumber, isObject, type Value, type ValueObject } from "../../api/json";
import { t } from "../../i18n";
import { IconButton, Input, Menu, MenuChoice, Select, Textarea } from "../../kit";
import { ChipField } from "../editor/ChipField";
import { readPath } from "../formula/path";
import { slotsOf, soleFormula } from "../formula/template";
import { readNumber, showCell } from "../formula/typed";
import { useDraft } from "../useDraft";
import { KIND_ICONS } from "../values/kinds";
import { pathLabel, valueLabel } from "../values/labels";
import { useOptionalScope, WithVariables } from "../values/scope";
import { AddButton, RemoveButton } from "./entries";
import { readPairs, renamedVariable, storedNames, type Pair } from "./pairs";
import { reshaped, shapeOf, SHAPES, type Shape } from "./shapes";
import { SumOffer } from "./SumOffer";
import { TextPreview } from "./TextPreview";

interface Editor<Held> {
  label: string;
  value: Held;
  onChange: (value: Held) => void;
}

/** As in a spreadsheet's cell, digits make a number, unless the user has chosen text. */
export function ValueEditor({
  label,
  value,
  onChange,
  invitesFields,
  autoFocus,
}: Editor<Value> & { invitesFields?: boolean; autoFocus?: boolean }) {
  const [choseText, setChoseText] = useState(false);
  const staysText = choseText || (typeof value === "string" && readNumber(value) !== undefined);
  const { draft, edit, settle } = useDraft(value, onChange, {
    show: (held) => (typeof held === "string" || isNumber(held) ? showCell(held) : ""),
    read: (typed): Value => (staysText ? typed : (readNumber(typed) ?? typed)),
  });
  const [startsWithRow, setStartsWithRow] = useState(false);
  const shape = shapeOf(value);
  const takesFormulas = useOptionalScope() !== undefined;

  function reshape(wanted: Shape) {
    setChoseText(wanted === "text");
    setStartsWithRow(true);
    onChange(reshaped(value, wanted));
  }

  const Icon =
    takesFormulas && soleFormula(draft) !== undefined
      ? SquareFunction
      : KIND_ICONS[shape === "nothing" ? "unknown" : shape];
  const menu = (
    <Menu
      align="start"
      trigger={
        <IconButton
          className="shape-menu"
          icon={Icon}
          size="small"
          label={t("Kind of value: {kind}", { kind: SHAPES[shape] })}
        />
      }
    >
      <MenuChoice
        label={t("Kind of value")}
        value={shape}
        options={Object.entries(SHAPES).map(([each, label]) => ({ value: each as Shape, label }))}
        onChange={reshape}
      />
    </Menu>
  );

  if ((shape === "text" || shape === "number") && !takesFormulas) {
    return (
      <div className="row value-shape">
        {menu}
        <Textarea
          aria-label={label}
          rows={1}
          value={draft}
          autoFocus={autoFocus}
          onChange={({ target }) => edit(target.value)}
          onBlur={settle}
        />
      </div>
    );
  }
  if (shape === "text" || shape === "number") {
    return (
      <div className="value-editor">
        <ChipField
          label={label}
          leading={menu}
          value={draft}
          onChange={edit}
          onBlur={settle}
          autoFocus={autoFocus}
          keepsBreaks
        />
        {slotsOf(draft).length > 0 && <TextPreview source={draft} syntax="template" />}
        <SumOffer template={draft} onChange={edit} />
        {invitesFields && value === "" && (
          <AddButton onClick={() => reshape("object")}>{t("Add named values")}</AddButton>
        )}
      </div>
    );
  }
  return (
    <div className="value-editor" data-nested={shape === "list" || shape === "object" || undefined}>
      <div className="row value-shape">
        {menu}
        {typeof value === "boolean" ? (
          <Select
            aria-label={label}
            value={String(value)}
            options={[true, false].map((each) => ({ value: String(each), label: valueLabel(each) }))}
            onChange={(chosen) => onChange(chosen === "true")}
          />
        ) : (
          <small>{SHAPES[shape]}</small>
        )}
      </div>
      {Array.isArray(value) && <Items label={label} value={value} onChange={onChange} />}
      {isObject(value) && <Pairs label={label} value={value} onChange={onChange} startsWithRow={startsWithRow} />}
    </div>
  );
}

function Items({ label, value, onChange }: Editor<Value[]>) {
  const [added, setAdded] = useState<number>();
  function add() {
    setAdded(value.length);
    onChange([...value, ""]);
  }
  return (
    <div className="entries" role="group" aria-label={label}>
      {value.map((item, at) => {
        const name = t("Item {number}", { number: at + 1 });
        return (
          <div key={at} className="entry">
            <ValueEditor
              label={name}
              value={item}
              autoFocus={at === added}
              onChange={(next) => onChange(value.with(at, next))}
            />
            <RemoveButton name={name} onClick={() => onChange(value.toSpliced(at, 1))} />
          </div>
        );
      })}
      <AddButton onClick={add}>{t("Add an item")}</AddButton>
    </div>
  );
}

const NEW_PAIR: Pair = ["", ""];

/** With `areVariables`, each name becomes one that formulas can read, and each value can use those above it. */
export function Pairs({
  label,
  value,
  onChange,
  areVariables = false,
  startsWithRow,
}: Editor<ValueObject> & { areVariables?: boolean; startsWithRow?: boolean }) {
  const { draft: rows, edit } = useDraft(value, onChange, {
    show: (pairs): Pair[] => (startsWithRow && !Object.keys(pairs).length ? [NEW_PAIR] : Object.entries(pairs)),
    read: (typed) => readPairs(typed, areVariables),
  });
  const names = storedNames(rows, areVariables);
  const scope = useOptionalScope();
  function nameOfChip(held: Value): string {
    const path = typeof held === "string" && readPath(soleFormula(held) ?? "");
    return path && scope ? pathLabel(path, scope.document).split(" › ").at(-1)! : "";
  }
  const [rowsAtFocus, setRowsAtFocus] = useState(rows);
  return (
    <div className="entries" role="group" aria-label={label}>
      {rows.map((row, at) => {
        const [typed, held] = row;
        const name = names[at] ?? t("row {number}", { number: at + 1 });
        return (
          <div key={at} className="entry pair">
            <Input
              aria-label={t("Name {number}", { number: at + 1 })}
              placeholder={t("Name")}
              value={typed}
              autoFocus={row === NEW_PAIR}
              onFocus={() => setRowsAtFocus(rows)}
              onChange={({ target }) =>
                edit(
                  areVariables ? renamedVariable(rowsAtFocus, at, target.value) : rows.with(at, [target.value, held]),
                )
              }
              onBlur={() => typed && typed !== names[at] && edit(rows.with(at, [names[at] ?? "", held]))}
            />
            <WithVariables names={areVariables ? names.slice(0, at).filter((each) => each !== undefined) : []}>
              <ValueEditor
                label={t("Value of {name}", { name })}
                value={held}
                onChange={(next) => edit(rows.with(at, [typed || nameOfChip(next), next]))}
              />
            </WithVariables>
            <RemoveButton name={name} onClick={() => edit(rows.toSpliced(at, 1))} />
          </div>
        );
      })}
      <AddButton onClick={() => edit([...rows, NEW_PAIR])}>{t("Add a value")}</AddButton>
    </div>
  );
}
