"""Sentences for users, kept apart from their values so that the browser can translate them."""

from collections.abc import Callable
from dataclasses import dataclass

from flowstudio.sdk.values import Json


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    args: "dict[str, str | int | Phrase]"

    def __str__(self) -> str:
        return self.text.format_map(self.args) if self.args else self.text

    def as_json(self) -> Json:
        """`message` in English and, if it holds values, the `phrase` that it was made from."""
        if not self.args:
            return {"message": self.text}
        return {"message": str(self), "phrase": self._parts()}

    def map_text(self, change: Callable[[str], str]) -> "Phrase":
        """The same sentence, with each text that it quotes changed."""
        args = {
            name: arg.map_text(change) if isinstance(arg, Phrase) else change(arg) if isinstance(arg, str) else arg
            for name, arg in self.args.items()
        }
        return Phrase(self.text if args else change(self.text), args)

    def _parts(self) -> Json:
        args = {name: arg._parts() if isinstance(arg, Phrase) else arg for name, arg in self.args.items()}
        return {"text": self.text, "args": args}


def say(text: str, /, **args: str | int | Phrase) -> Phrase:
    """Mark a sentence for translation: `say("{name} is missing.", name=label)`. `text` is a literal."""
    return Phrase(text, args)
