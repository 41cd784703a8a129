/** The rows of the value picker, for what has been typed into it. */
import { t } from "../../i18n";
import { fieldsOf, within, type Offer, type OfferGroup } from "./offers";

export interface Row extends Offer {
  indented?: boolean;
}

export interface RowGroup {
  title: string;
  rows: Row[];
}

const FIELDS_UNFOLDED = 8;
const SEARCH_DEPTH = 5;
const MOST_ROWS = 200;

/** Whether it has, or may have, something inside. */
export const canOpen = ({ kind }: Offer) => kind === "object" || kind === "list" || kind === "unknown";

/** A reply's headers are rarely what is wanted, and would push its body out of sight. */
const isSideMatter = ({ path }: Offer) => path.at(-1) === "headers";

/** Inputs are declared, so a name that is none of them is more likely a slip. */
const mayHaveAnyField = (offer: Offer) =>
  offer.sample == null &&
  canOpen(offer) &&
  offer.kind !== "list" &&
  !isSideMatter(offer) &&
  offer.path.join() !== "input";

export function rowsFor(groups: OfferGroup[], typed: string): RowGroup[] {
  const search = typed.trim();
  const found = groups.map(({ title, offers }) => ({
    title,
    rows: search ? offers.flatMap((offer) => matching(offer, search.toLowerCase())) : offers.flatMap(unfolded),
  }));
  if (!search) return limited(found);
  const guesses = groups.map(({ title, offers }) => ({
    title: t("{source}, if it has this field", { source: title }),
    rows: offers.filter(mayHaveAnyField).map((offer) => named(offer, search)),
  }));
  return limited([...found, ...guesses]);
}

/** Inside one value: itself, its known fields, and any field that the user names. */
export function rowsWithin(parent: Offer, typed: string): RowGroup[] {
  const search = typed.trim();
  const fields = fieldsOf(parent);
  const known = search ? fields.flatMap((field) => matching(field, search.toLowerCase())) : fields;
  const isNew = search && parent.kind !== "list" && !fields.some(({ path }) => path.at(-1) === search);
  const whole = { ...parent, label: t("All of {value}", { value: parent.label }) };
  return limited([
    { title: parent.label, rows: search ? known : [whole, ...known] },
    { title: t("A field that you name"), rows: isNew ? [named(parent, search)] : [] },
  ]);
}

function unfolded(offer: Offer): Row[] {
  const fields = offer.kind === "object" && !isSideMatter(offer) ? fieldsOf(offer).slice(0, FIELDS_UNFOLDED) : [];
  return [offer, ...fields.map((field) => ({ ...field, indented: true }))];
}

function matching(offer: Offer, search: string, depth = 0, trail = ""): Row[] {
  const label = trail + offer.label;
  const matches = [offer.label, String(offer.path.at(-1))].some((name) => name.toLowerCase().includes(search));
  const fields = depth < SEARCH_DEPTH ? fieldsOf(offer).filter(({ path }) => path.at(-1) !== -1) : [];
  const inner = fields.flatMap((field) => matching(field, search, depth + 1, `${label} › `));
  return matches ? [{ ...offer, label }, ...inner] : inner;
}

/** "customer.name" names a field of a field. */
function named(parent: Offer, name: string): Row {
  const keys = name.split(/\s*[.›]\s*/).filter(Boolean);
  return { ...keys.reduce<Offer>(within, parent), label: [parent.label, ...keys].join(" › ") };
}

function limited(groups: RowGroup[]): RowGroup[] {
  let room = MOST_ROWS;
  const cut = groups.map(({ title, rows }) => {
    const kept = rows.slice(0, room);
    room -= kept.length;
    return { title, rows: kept };
  });
  return cut.filter(({ rows }) => rows.length);
}
