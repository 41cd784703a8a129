/** What the formula editor suggests: values by their names, fields after a dot, and functions. */
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorView } from "@codemirror/view";
import { t } from "../../i18n";
import { readPath, writePath, type Path } from "../formula/path";
import { tokensOf } from "../formula/tokens";
import { valueLabel } from "../values/labels";
import { fieldsOf, offerAt, within, type Offer, type OfferGroup } from "../values/offers";
import { openCalls, type FormulaFunction } from "./functions";

const WORD_AT_END = /[\p{XID_Start}_]\p{XID_Continue}*$/u;
const PATH_AND_DOT = /(?:[\p{XID_Continue}.]|\[[^[\]]*\])+\.$/u;

export function completionSource(groups: OfferGroup[], functions: FormulaFunction[]) {
  return ({ state, pos, explicit }: CompletionContext): CompletionResult | null => {
    const before = state.sliceDoc(0, pos);
    const isInText = [...tokensOf(before)].some(({ source }) => source === '"' || source === "'");
    if (isInText) return null;
    const from = pos - (WORD_AT_END.exec(before)?.[0].length ?? 0);
    const row = rowAt(before, groups);
    const inSight = row ? [{ title: t("Each row"), offers: [row] }, ...groups] : groups;

    const parent = readPath(PATH_AND_DOT.exec(before.slice(0, from))?.[0].slice(0, -1) ?? "");
    if (parent) return { from, options: fieldsAfterDot(parent, inSight) };
    if (from === pos && !explicit) return null;
    return { from, options: [...inSight.flatMap(valuesOf), ...functions.map(functionCompletion)] };
  };
}

/** Inside `filter(lines, …`, `row` looks like the first of the lines. */
function rowAt(before: string, groups: OfferGroup[]): Offer | undefined {
  const lists = openCalls(before).map(({ firstArgument = "" }) => offerAt(readPath(firstArgument) ?? [], groups));
  const list = lists.find((each) => each?.kind === "list");
  return list && { ...within(list, 0), path: ["row"], label: "row" };
}

function fieldsAfterDot(path: Path, groups: OfferGroup[]): Completion[] {
  const parent = offerAt(path, groups);
  const siblings = groups
    .flatMap(({ offers }) => offers)
    .filter((each) => writePath(each.path.slice(0, -1)) === writePath(path));
  return [...(parent ? fieldsOf(parent) : []), ...siblings].map((field) => {
    const written = writePath(["", field.path.at(-1)!]);
    return {
      label: String(field.path.at(-1)),
      detail: sampleOf(field),
      apply: (view, _completion, from, to) => replace(view, from - ".".length, to, written),
    };
  });
}

function valuesOf({ title, offers }: OfferGroup): Completion[] {
  const withFields = offers.flatMap((offer) => [offer, ...(offer.kind === "object" ? fieldsOf(offer) : [])]);
  return withFields.map((offer) => ({
    label: `${offer.path.at(-1)} ${offer.label}`,
    displayLabel: offer.label,
    detail: sampleOf(offer),
    boost: 50,
    section: { name: title, rank: "dynamic" },
    apply: writePath(offer.path),
  }));
}

function functionCompletion({ name, signature, help }: FormulaFunction): Completion {
  const parameters = signature.slice(name.length);
  return {
    label: name,
    displayLabel: signature,
    info: t(help),
    section: { name: t("Functions"), rank: "dynamic" },
    apply: (view, _completion, from, to) => replace(view, from, to, `${name}()`, parameters === "()" ? 0 : 1),
  };
}

function replace(view: EditorView, from: number, to: number, insert: string, stepsBack = 0): void {
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length - stepsBack },
    userEvent: "input.complete",
  });
}

const sampleOf = ({ sample }: Offer) => (sample === undefined ? undefined : valueLabel(sample));
