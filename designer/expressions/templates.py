"""Settings with `${…}` in them: reading them, and writing values into a URL."""

import re
from urllib.parse import quote

from designer.expressions.limits import MAX_DEPTH
from designer.expressions.parser import parse_embedded
from designer.expressions.syntax import ListOf, Literal, ObjectOf, Text, Tree, bad_expression
from flowstudio.sdk import Failure, Value, say

_OPENING = re.compile(r"\$?\$\{")
_PAST_HOST = re.compile(r"(?:[^:/?#]*://)?+[^/?#]*+[/?#]")


def parse_template(value: Value, depth: int = 0) -> Tree:
    """Any setting. The parts of it that hold no formula become one literal, and cost nothing to evaluate."""
    if depth > MAX_DEPTH:
        raise bad_expression(say("A setting can be up to {most} levels deep.", most=MAX_DEPTH), 0)
    if isinstance(value, str):
        return parse_text(value)
    if isinstance(value, list):
        items = [parse_template(item, depth + 1) for item in value]
        fixed = [item.value for item in items if isinstance(item, Literal)]
        return Literal(fixed) if len(fixed) == len(items) else ListOf(items)
    if isinstance(value, dict):
        fields = {name: parse_template(field, depth + 1) for name, field in value.items()}
        known = {name: field.value for name, field in fields.items() if isinstance(field, Literal)}
        return Literal(known) if len(known) == len(fields) else ObjectOf(fields)
    return Literal(value)


def parse_text(text: str, *, is_url: bool = False) -> Tree:
    parts = _parts(text)
    written = [part for part in parts if isinstance(part, str)]
    if len(written) == len(parts):
        return Literal("".join(written))
    if isinstance(parts[0], Tree) and len(parts) == 1 and not is_url:
        return parts[0]
    return Text(parts, is_url, source=text)


def parse_marked(text: str) -> Tree:
    """The text with a numbered mark in the place of each formula, and beside it their values."""
    marked, formulas = "", []
    for part in _parts(text):
        if isinstance(part, Tree):
            formulas.append(part)
        marked += f"${{{len(formulas)}}}" if isinstance(part, Tree) else part.replace("${", "$${")
    return ObjectOf({"text": Literal(marked), "values": ListOf(formulas)})


def parse_several(value: Value) -> Tree:
    """Formulas with nothing but commas or spaces between them are a list of their values."""
    parts = _parts(value) if isinstance(value, str) else []
    if parts and all(isinstance(part, Tree) or not part.strip(",;，； \n") for part in parts):
        return ListOf([part for part in parts if isinstance(part, Tree)])
    return parse_template(value)


def _parts(text: str) -> list[str | Tree]:
    parts: list[str | Tree] = []
    position = 0
    while opening := _OPENING.search(text, position):
        parts.append(text[position : opening.start()])
        if opening[0] == "$${":
            parts.append("${")
            position = opening.end()
        else:
            formula, position = parse_embedded(text, opening.start())
            parts.append(formula)
    return [part for part in (*parts, text[position:]) if part != ""]


def escape_for_url(value: str, before: str, after: str | None) -> str:
    """A value as it may stand between the URL so far and the text that follows it: `None` if that is a formula."""
    ends_a_part = after is not None and after[:1] in "/?#"
    if _PAST_HOST.match(before):
        if not value and "?" not in before and before.endswith("/") and ends_a_part:
            # `/orders/${id}` would name every order.
            raise Failure("type_error", say("A value is empty, so the web address's path would lack a part."))
        if value in (".", "..") and "?" not in before:
            raise Failure("type_error", say("“{value}” cannot be part of a web address's path.", value=value))
        return quote(value, safe="", errors="replace")
    # In `https://${shop}.example.com`, a slash in the value would send the request to another host.
    if "://" in before and after and not ends_a_part:
        return quote(value, safe="", errors="replace")
    return value
