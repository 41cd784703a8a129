"""What templates need beyond Django's own tags: the bundle's file names, and Chinese."""

import re
from functools import cache

from django import template
from django.conf import settings
from django.utils.translation import get_language

from flowstudio.sdk import Json, from_json

register = template.Library()

ENTRY = "src/main.tsx"
HEAVY_PAGES = {r"/flows/\d+": "src/designer/DesignerPage.tsx", r"/runs/\d+": "src/runs/RunPage.tsx"}
"""The browser is told of their files at once, not only when the entry has run."""


@register.simple_tag
def bundle(path: str = "") -> Json:
    """The URLs of the front end's entry `script` and its `styles`, and of the `modules` and `page_styles` to come."""
    manifest = from_json((settings.STATIC_ROOT / "app/manifest.json").read_bytes())
    entry = _with_imports(manifest, [ENTRY])
    pages = [page for route, page in HEAVY_PAGES.items() if re.fullmatch(route, path) and page in manifest]
    page = [name for name in _with_imports(manifest, pages) if name not in entry]
    base = f"{settings.STATIC_URL}app/"
    script, *modules = (base + manifest[name]["file"] for name in entry + page)
    styles, page_styles = (
        [base + file for name in reversed(names) for file in manifest[name].get("css", [])] for names in (entry, page)
    )
    return {"script": script, "modules": modules, "styles": styles, "page_styles": page_styles}


def _with_imports(manifest: Json, names: list[str]) -> list[str]:
    for name in names:
        names += [imported for imported in manifest[name].get("imports", []) if imported not in names]
    return names


@register.filter
def t(text: str) -> str:
    """Translate as the front end does: the English text is the key."""
    return _chinese().get(text, text) if get_language() == "zh-hans" else text


@cache
def _chinese() -> dict[str, str]:
    files = [*settings.SENTENCES_DIR.glob("*.zh.json"), settings.TEMPLATES_DIR / "zh.json"]
    return {text: chinese for file in files for text, chinese in from_json(file.read_bytes()).items()}
