"""What templates need beyond Django's own tags: the bundle's file names, and Chinese."""

from functools import cache

from django import template
from django.conf import settings
from django.utils.translation import get_language

from flowstudio.sdk import Json, from_json

register = template.Library()

ENTRY = "src/main.tsx"


@register.simple_tag
def bundle() -> Json:
    """The URLs of the front end's entry `script`, the `modules` that it imports, and their `styles`."""
    manifest = from_json((settings.STATIC_ROOT / "app/manifest.json").read_bytes())
    names = [ENTRY]
    for name in names:
        names += [imported for imported in manifest[name].get("imports", []) if imported not in names]
    base = f"{settings.STATIC_URL}app/"
    script, *modules = (base + manifest[name]["file"] for name in names)
    styles = [base + file for name in reversed(names) for file in manifest[name].get("css", [])]
    return {"script": script, "modules": modules, "styles": styles}


@register.filter
def t(text: str) -> str:
    """Translate as the front end does: the English text is the key."""
    return _chinese().get(text, text) if get_language() == "zh-hans" else text


@cache
def _chinese() -> dict[str, str]:
    texts: dict[str, str] = from_json((settings.TEMPLATES_DIR / "zh.json").read_bytes())
    return texts
