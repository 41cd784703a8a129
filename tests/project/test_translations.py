"""Every sentence that the server can show a user has a Chinese translation with the same placeholders."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from flowstudio.sdk import from_json
from flowstudio.sdk.registry import built_in_types
from tests.support.programs import ROOT

SOURCES = [path for package in ("flowstudio", "designer", "runs") for path in (ROOT / package).rglob("*.py")]
PLACEHOLDER = re.compile(r"\{\w+\}")


def say_calls(path: Path) -> Iterator[ast.Call]:
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "say":
            yield node


def said_in(*paths: Path) -> set[str]:
    return {call.args[0].value for path in paths for call in say_calls(path) if isinstance(call.args[0], ast.Constant)}


def declared() -> Iterator[str]:
    for node_type in built_in_types().values():
        yield from (node_type.title, node_type.help, node_type.summary)
        yield from (*node_type.ports.values(), *node_type.outputs.values())
        for field in (each for setting in node_type.fields for each in (setting, *setting.columns)):
            yield from (field.label, field.help, *field.choices.values())


def has_words(text: str) -> bool:
    """Not so for "{url}" or "POST"."""
    return bool(re.search("[a-z]", PLACEHOLDER.sub("", text)))


def server_translations() -> list[tuple[str, str]]:
    files = sorted((ROOT / "frontend/src/i18n/server").glob("*.zh.json"))
    return [pair for path in files for pair in from_json(path.read_bytes()).items()]


def test_say_gets_a_literal_and_a_value_for_each_placeholder():
    def is_right(call: ast.Call) -> bool:
        text, given = call.args[0], {keyword.arg for keyword in call.keywords}
        if not isinstance(text, ast.Constant):
            return False
        # With no values at all, the phrase is a pattern that is filled in later.
        return not given or None in given or {name[1:-1] for name in PLACEHOLDER.findall(text.value)} == given

    assert [f"{path}:{call.lineno}" for path in SOURCES for call in say_calls(path) if not is_right(call)] == []


def test_every_sentence_and_declaration_is_translated():
    texts = set(filter(has_words, [*said_in(*SOURCES), *declared()]))
    untranslated = sorted(texts - dict(server_translations()).keys())
    assert not untranslated, "\n".join(["Add to frontend/src/i18n/server/*.zh.json:", *untranslated])


def test_translations_keep_their_placeholders():
    def placeholders(text: str) -> set[str]:
        return set(PLACEHOLDER.findall(text))

    assert [text for text, chinese in server_translations() if placeholders(text) != placeholders(chinese)] == []


def test_the_pages_that_the_server_draws_are_translated():
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.*"))
    texts = set(re.findall(r'"([^"]+)"\|t\b', templates)) | said_in(
        ROOT / "flowstudio/error_pages.py", ROOT / "flowstudio/accounts/sign_on.py"
    )
    texts |= {text for path in SOURCES for text in re.findall(r'letters\.write\(\s*"([^"]+)"', path.read_text())}
    assert texts - from_json((ROOT / "templates/zh.json").read_bytes()).keys() == set()
