"""What unquoted text means in YAML 1.2's core schema. `yes`, `NO` and `2027-01-02` are text."""

import re
from decimal import Decimal

from flowstudio.sdk import Value

_WORDS: dict[str, Value] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_WHOLE = re.compile(r"[-+]?[0-9]+")
_OTHER_BASE = re.compile(r"0o[0-7]+|0x[0-9a-fA-F]+")
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_LONGEST_NUMBER = 1_000


def plain_value(text: str) -> Value:
    """Raises `ArithmeticError` for a number that JSON cannot carry."""
    if text in _WORDS:
        return _WORDS[text]
    if not (_DECIMAL.fullmatch(text) or _OTHER_BASE.fullmatch(text) or _NOT_FINITE.fullmatch(text)):
        return text
    if len(text) > _LONGEST_NUMBER or _NOT_FINITE.fullmatch(text):
        raise OverflowError(text)
    if _OTHER_BASE.fullmatch(text):
        return int(text, 0)
    return int(text) if _WHOLE.fullmatch(text) else Decimal(text)
