"""Removes secrets from what a service sends back, however it spelled them."""

import re
from base64 import b64encode
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from html.entities import codepoint2name
from string import ascii_letters, digits, punctuation
from typing import Any

HIDDEN = "[secret]"
SHORTEST_SECRET = 4
"""Anything shorter turns up in ordinary text, which scrubbing would ruin."""
SECRET_NAME = re.compile(
    r"(?:authorization|cookie|token|secret|passw(?:or)?d|pwd|(?:api|access|secret|private)[_ -]?key)$", re.IGNORECASE
)
"""How the name of a header, a parameter or a field that holds one ends."""
_LABEL = r"(?:passw(?:or)?d|pwd|token|bearer)\W{1,5}"
_IN_A_WORD = ascii_letters + digits + punctuation


def is_ordinary(secret: str) -> bool:
    """A word or a short number, which data may hold by chance. Blanking it would garble that, and give it away."""
    is_word = secret.isalpha() and secret in (secret.lower(), secret.upper(), secret.title())
    return len(secret) <= (14 if is_word else 11 if secret.isdigit() else 5)


def scrub(value: Any, secrets: frozenset[str]) -> Any:
    """A copy of `value` with `HIDDEN` in place of each secret, in keys and numbers too.

    An ordinary one is hidden only where it is called a password, or is in base64.
    """
    pattern = _pattern(secrets)
    if pattern is None:
        return value
    root = [value]
    unvisited: list[Any] = [root]  # No recursion: a reply can nest deeper than the stack allows.
    while unvisited:
        holder = unvisited.pop()
        for place in holder if isinstance(holder, dict) else range(len(holder)):
            holder[place] = copy = _scrub_one_level(holder[place], pattern, secrets)
            if isinstance(copy, dict | list):
                unvisited.append(copy)
    return root[0]


def scrub_unfinished(text: str, secrets: frozenset[str]) -> str:
    """Of a text that is still arriving, the part that can be shown: its end may be the beginning of a secret."""
    pattern = _pattern(secrets)
    if pattern is None:
        return text
    text = pattern.sub(HIDDEN, text)
    # Escaped or encoded, a secret has no spaces in it. As it is, it may.
    begun = (size for secret in secrets for size in range(len(secret)) if _ends_with(text, secret[:size]))
    return text[: len(text) - max(begun, default=0)].rstrip(_IN_A_WORD)


def _ends_with(text: str, ending: str) -> bool:
    return text[len(text) - len(ending) :].lower() == ending.lower()


def _scrub_one_level(value: Any, pattern: re.Pattern[str], secrets: frozenset[str]) -> Any:
    match value:
        case str():
            return pattern.sub(HIDDEN, value)
        case bytes():
            return pattern.sub(HIDDEN, value.decode("latin-1")).encode("latin-1")
        case dict():
            return {
                pattern.sub(HIDDEN, key): HIDDEN if _is_labelled(key, item, secrets) else item
                for key, item in value.items()
            }
        case list():
            return list(value)
        case int() | Decimal() if not isinstance(value, bool) and pattern.search(str(value)):
            return HIDDEN
    return value


def _is_labelled(name: str, value: object, secrets: frozenset[str]) -> bool:
    return bool(value and isinstance(value, str) and value in secrets and SECRET_NAME.search(name))


@lru_cache(maxsize=256)
def _pattern(secrets: frozenset[str]) -> re.Pattern[str] | None:
    long_enough = [secret for secret in secrets if len(secret) >= SHORTEST_SECRET]
    texts = {text for secret in long_enough for text in _encodings(secret)}
    longest_first = ["".join(map(_escapes, text)) for text in sorted(texts, key=len, reverse=True)]
    labelled = [_LABEL + re.escape(secret) for secret in filter(is_ordinary, long_enough)]
    return re.compile("|".join(longest_first + labelled), re.IGNORECASE) if texts else None


def _encodings(secret: str) -> Iterator[str]:
    raw = secret.encode()
    if is_ordinary(secret):
        yield b64encode(raw).decode()
        return
    yield secret
    yield raw.hex()
    yield raw.decode("latin-1")  # how many servers read a header
    # Within a longer text, base64 spells the secret in one of three ways, according to where it starts.
    spellings = [b64encode(bytes(shift) + raw)[(0, 2, 3)[shift] : (shift + len(raw)) * 4 // 3] for shift in range(3)]
    for spelling in (b64encode(raw), *spellings):
        yield spelling.decode()
        yield spelling.decode().replace("+", "-").replace("/", "_")


def _escapes(character: str) -> str:
    """A pattern for the character as it is, and as URLs, JSON and HTML escape it."""
    if character.isascii() and character.isalnum():
        return character
    point, utf16 = ord(character), character.encode("utf-16-be")
    ways = [
        "".join(f"%(?:25)?{byte:02x}" for byte in character.encode()),
        "".join(rf"\\{{1,2}}u{unit}" for unit in utf16.hex(" ", 2).split()),
        f"&#0*{point};|&#x0*{point:x};",
        *([f"&{codepoint2name[point]};"] if point in codepoint2name else []),
        *({" ": [r"\+"], "'": ["&apos;"]}.get(character, [])),
        r"\\{0,3}" + re.escape(character),
    ]
    return f"(?:{'|'.join(ways)})"
