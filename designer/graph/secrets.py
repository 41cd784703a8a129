"""Secrets that were typed into a node, where a credential belongs. They are told by their names and shapes."""

import re
from collections.abc import Iterator

from designer.graph.outline import Outline
from designer.graph.problems import Problem, error, warning
from flowstudio.outbound.scrubbing import SECRET_NAME
from flowstudio.sdk import Value, say, to_json_text

LEFT_OUT = "SECRET_LEFT_OUT_OF_THE_EXPORT"

_NAME = SECRET_NAME.pattern.removesuffix("$")
_KEY = r"(?=[\w%-]{0,40}\d)[\w%-]{16,}"
_NO_FORMULA = r"(?!\$\{)"
# Each has one group: the secret.
_SHAPES = (
    rf"://[^/\s:@]{{0,200}}:((?:{_NO_FORMULA}[^/\s@]){{1,200}})@",  # user:password@host
    rf"""{_NAME}=(?!=)((?:{_NO_FORMULA}[^&#\s"'])++)""",  # in a query or a form
    rf"\b(?:key|sig|code)=({_KEY})",
    rf"""{_NAME}["']?\s?[:=]\s?["']((?:{_NO_FORMULA}[^\n"']){{1,500}})["']""",  # in JSON text or code
    rf"\b(?:bearer|basic) ({_KEY}[\w.+/=-]*)",
    rf"(?://hooks?\.|[./](?:web)?hooks?[./])[^\s\x22\x27?]{{0,100}}?(?<=/)({_KEY}[\w@/-]*)",  # a webhook's address
    r"/bot(\d{6,}:[\w-]{30,})",  # Telegram's
    r"\b((?-i:sk-|[sr]k_live_|gh[pos]_|github_pat_|glpat-|xox[abps]-|shpat_|AKIA|AIza|eyJ)" + _KEY + r"[\w.-]*)",
)
_IN_TEXT = re.compile("|".join(_SHAPES), re.IGNORECASE | re.ASCII)


def without_secrets(value: Value, name: str = "") -> Value:
    """A setting with `LEFT_OUT` in place of each. `name` is what a record calls the value."""
    match value:
        case dict():
            own = dict.fromkeys(("value", "default"), str(value.get("name")))  # As in an input's declaration.
            return {key: without_secrets(item, own.get(key, key)) for key, item in value.items()}
        case list():
            return [without_secrets(item, name) for item in value]
        case str() if value and "${" not in value and _is_named_as_one(name, value):
            return LEFT_OUT
        case str():
            return _IN_TEXT.sub(_left_out, value)
    return value


def none_typed(flow: Outline) -> Iterator[Problem]:
    for node in flow.nodes.values():
        for field, value in node.config.items():
            if LEFT_OUT in to_json_text(value):
                sentence = say(
                    "“{name}” held a secret, which the export left out. Use a credential in place of {mark}.",
                    name=flow.name(node.id),
                    mark=LEFT_OUT,
                )
                yield (warning if node.disabled else error)("secret_left_out", sentence, node=node.id, field=field)
            elif without_secrets(value) != value:
                sentence = say(
                    "“{name}” seems to hold a secret. Here anyone who can open the flow sees it, and exports leave it "
                    "out. Use a credential.",
                    name=flow.name(node.id),
                )
                yield warning("typed_secret", sentence, node=node.id, field=field)


def _is_named_as_one(name: str, text: str) -> bool:
    """A `key` is as often a short code, such as a project's."""
    return bool(SECRET_NAME.search(name) or (name.lower().endswith("key") and re.fullmatch(_KEY, text)))


def _left_out(found: re.Match[str]) -> str:
    start, end = found.span(found.lastindex or 0)
    return found.string[found.start() : start] + LEFT_OUT + found.string[end : found.end()]
