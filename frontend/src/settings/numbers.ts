/** The number typed into a form's field. Anything else is thrown as that field's refusal. */
import { readNumber } from "../fields/formula/typed";
import { t } from "../i18n";
import { refusal } from "../kit";

export function numberIn(field: string, typed: string) {
  const number = readNumber(typed);
  if (number === undefined) throw refusal(field, t("Enter a number."));
  return number;
}

export function wholeNumberIn(field: string, typed: string) {
  const number = readNumber(typed);
  if (!Number.isInteger(number)) throw refusal(field, t("Enter a whole number."));
  return number as number;
}
