"""Functions on text. Places are counted from 1, as in a spreadsheet."""

from designer.expressions.evaluation import Evaluation
from designer.expressions.functions.declaration import Group
from designer.expressions.operators import is_in
from designer.expressions.values import written, wrong_kind
from flowstudio.sdk import Value, say

group = Group(say("Text"))


@group(say("How many characters a text has, or how many items a list has."), 'len("Oslo")', "4")
def len_(value: Value) -> int:
    if value is None:
        return 0
    if not isinstance(value, str | list | dict):
        raise wrong_kind(say("a text or a list"), value)
    return len(value)


@group(say("The text in capital letters."), 'upper("Oslo")', '"OSLO"')
def upper(text: str) -> str:
    return text.upper()


@group(say("The text in small letters."), 'lower("Oslo")', '"oslo"')
def lower(text: str) -> str:
    return text.lower()


@group(say("The text with a capital at the start of each word."), 'proper("ada LOVELACE")', '"Ada Lovelace"')
def proper(evaluation: Evaluation, text: str) -> str:
    evaluation.spend(len(text) // 4)
    return text.title()


@group(say("The text without spaces at its start and end."), 'trim("  Oslo ")', '"Oslo"')
def trim(text: str) -> str:
    return text.strip()


@group(say("Whether a text has a part, or a list has an item."), 'contains("Arrived damaged", "damaged")', "true")
def contains(evaluation: Evaluation, whole: Value, part: Value) -> bool:
    return whole is not None and is_in(evaluation, part, whole)


@group(say("Whether a text begins with a part."), 'starts_with("INV-204", "INV")', "true")
def starts_with(text: str, part: str) -> bool:
    return text.startswith(part)


@group(say("Whether a text ends with a part."), 'ends_with("report.pdf", ".pdf")', "true")
def ends_with(text: str, part: str) -> bool:
    return text.endswith(part)


@group(say("The first characters of a text."), 'left("INV-204", 3)', '"INV"')
def left(text: str, count: int = 1) -> str:
    return text[: max(count, 0)]


@group(say("The last characters of a text."), 'right("INV-204", 3)', '"204"')
def right(text: str, count: int = 1) -> str:
    return text[-count:] if count > 0 else ""


@group(say("Characters from the middle of a text. The first is number 1."), 'mid("INV-204", 5, 2)', '"20"')
def mid(text: str, start: int, count: int) -> str:
    if start < 1:
        raise wrong_kind(say("a start of 1 or more"), start)
    return left(text[start - 1 :], count)


@group(say("Where a part first appears in a text, counted from 1; 0 if it does not."), 'position("INV-204", "-")', "4")
def position(text: str, part: str) -> int:
    return text.find(part) + 1


@group(say("The text with every occurrence of a part replaced."), 'replace("1 234 567", " ", "")', '"1234567"')
def replace(evaluation: Evaluation, text: str, old: str, new: str) -> str:
    if not old:
        return text
    count = text.count(old)
    evaluation.spend(count // 4)
    evaluation.spend_on_text(len(text) + count * (len(new) - len(old)))
    return text.replace(old, new)


@group(say("A list of the parts of a text between separators."), 'split("red,green", ",")', '["red", "green"]')
def split(evaluation: Evaluation, text: str, separator: str = ",") -> Value:
    evaluation.spend(text.count(separator))
    return [*(text.split(separator) if separator and text else text)]


@group(say("The items of a list as one text."), 'join(["red", "green"], " or ")', '"red or green"')
def join(evaluation: Evaluation, list_: list[Value], separator: str = ", ") -> str:
    evaluation.spend(13 * len(list_))
    parts = [written(evaluation, item) for item in list_]
    evaluation.spend_on_text(sum(map(len, parts)) + len(separator) * len(parts))
    return separator.join(parts)


@group(say("Values written one after another, as one text."), 'concat("INV-", 204)', '"INV-204"')
def concat(evaluation: Evaluation, *value: Value) -> str:
    return join(evaluation, list(value), "")


@group(say("The text filled up on the left to a length, with zeros unless you say."), "pad(42, 5)", '"00042"')
def pad(evaluation: Evaluation, text: str, length: int, character: str = "0") -> str:
    if len(character) != 1:
        raise wrong_kind(say("a single character"), character)
    evaluation.spend_on_text(max(length, 0))
    return text.rjust(length, character)
