import { isNumber, type Value } from "../../api/json";
import { t } from "../../i18n";
import { Input, Select } from "../../kit";
import { slotsOf } from "../formula/template";
import { readAmount, showCell } from "../formula/typed";
import { useDraft } from "../useDraft";
import { FixedOrPicked } from "./scalars";
import type { EditorOf } from "./Setting";

const DAY = 86_400;
const UNITS = [
  { seconds: 1, label: t("seconds") },
  { seconds: 60, label: t("minutes") },
  { seconds: 3600, label: t("hours") },
  { seconds: DAY, label: t("days") },
];

interface Typed {
  amount: string;
  unit: number;
}

/** In the largest unit that it is a whole number of. */
function show(value: Value | undefined, emptyUnit: number): Typed {
  const seconds = isNumber(value) ? value : readAmount(showCell(value));
  if (typeof seconds !== "number" || !seconds)
    return { amount: slotsOf(showCell(value)).length ? "" : showCell(value), unit: emptyUnit };
  const unit = UNITS.findLast((each) => seconds % each.seconds === 0)?.seconds ?? 1;
  return { amount: showCell(seconds / unit), unit };
}

function read({ amount, unit }: Typed): Value | undefined {
  const number = readAmount(amount);
  return number === undefined ? amount || undefined : Math.round(Number(number) * unit * 1000) / 1000;
}

/** An amount and a unit, stored as seconds. What is not a number is stored as typed, for validation to point at. */
export function Duration({
  label,
  value,
  onChange,
  placeholder,
  emptyUnit = 1,
}: EditorOf<Value> & { placeholder?: string; emptyUnit?: number }) {
  const { draft, edit } = useDraft(value, onChange, { show: (held) => show(held, emptyUnit), read });
  return (
    <span className="duration">
      <Input
        aria-label={label}
        inputMode="decimal"
        placeholder={placeholder}
        value={draft.amount}
        onChange={({ target }) => edit({ ...draft, amount: target.value })}
      />
      <Select
        aria-label={t("Unit of “{setting}”", { setting: label })}
        value={String(draft.unit)}
        options={UNITS.map(({ seconds, label }) => ({ value: String(seconds), label }))}
        onChange={(unit) => edit({ ...draft, unit: Number(unit) })}
      />
    </span>
  );
}

/** Starts in days, unless its default says otherwise: a deadline of “3” should not pass in three seconds. */
export function DurationSetting({ fallback, ...editor }: EditorOf<Value> & { fallback?: Value }) {
  const { amount, unit } = show(fallback ?? undefined, DAY);
  return (
    <FixedOrPicked {...editor} note={t("It should give a number of seconds.")}>
      <Duration {...editor} placeholder={amount} emptyUnit={unit} />
    </FixedOrPicked>
  );
}
