"""Builds plain data from the YAML parser's events, so that limits hold before anything is expanded."""

import re
from collections.abc import Iterator

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from designer.formats.faults import at_line, bad_file, repeated_key, unexpected
from designer.formats.yaml_scalars import plain_value
from designer.graph.limits import MOST_LEVELS, too_deep
from flowstudio.sdk import Failure, Phrase, Value, say

MOST_COPIED = 1_000_000
"""The characters that all the aliases of a file may stand for."""

_TEXT_TAGS = ("!", "tag:yaml.org,2002:str")
_OTHER_TAGS = (None, *(f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null", "seq", "map")))


def read_yaml(text: str) -> Value:
    try:
        documents = list(_Builder(YAML(typ="safe", pure=True).parse(text)).documents())
    except MarkedYAMLError as fault:
        mark = fault.problem_mark
        raise at_line(mark.line + 1, mark.column + 1, _explain(fault, text)) from None
    except ReaderError as fault:
        before = text[: fault.position].split("\n")
        raise at_line(len(before), len(before[-1]) + 1, say("A control character cannot be written here.")) from None
    except (AssertionError, ValueError, OverflowError):
        # The parser's answer to an unknown `%YAML` version, and to an escape beyond Unicode.
        raise bad_file(say("The file is not YAML 1.2.")) from None
    flows = [document for document in documents if document is not None]
    if len(flows) > 1:
        raise bad_file(say("The file holds several documents. Give each flow a file of its own."))
    return flows[0] if flows else None


def _explain(fault: MarkedYAMLError, text: str) -> Phrase:
    """The mistakes that flow files invite, in plain words; otherwise the parser's own."""
    place = fault.problem_mark.index
    if text[place : place + 1] == "\t":
        return say("Indent with spaces, not tabs.")
    if text[max(place - 1, 0) : place + 1] == "${":
        return say("Put quotes round the value that holds “{opening}”.", opening="${")
    if re.search(":\N{NO-BREAK SPACE}|^ *\N{NO-BREAK SPACE}", text, re.MULTILINE):
        return say("The file has no-break spaces, as text copied from a web page does. Replace them with plain ones.")
    return unexpected("YAML", ", ".join(filter(None, (fault.context, fault.problem))))


class _Builder:
    def __init__(self, stream: Iterator[events.Event]) -> None:
        self.stream = stream
        self.anchors: dict[str, tuple[Value, int]] = {}
        self.size = 0
        self.copied = 0

    def documents(self) -> Iterator[Value]:
        for event in self.stream:
            if isinstance(event, events.DocumentStartEvent):
                yield self._value(next(self.stream), level=0)

    def _value(self, event: events.Event, level: int) -> Value:
        if level > MOST_LEVELS:
            raise Failure("too_large", too_deep())
        if isinstance(event, events.AliasEvent):
            return self._alias(event)
        assert isinstance(event, events.ScalarEvent | events.CollectionStartEvent)
        if event.tag not in _TEXT_TAGS + _OTHER_TAGS:
            raise _fault(event, say("“{tag}” is read as a YAML tag. Put quotes round the value.", tag=str(event.tag)))
        size_before = self.size
        self.size += 1
        value: Value
        if isinstance(event, events.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(item, level + 1) for item in self._until_end()]
        else:
            value = self._mapping(level + 1)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - size_before
        return value

    def _alias(self, event: events.AliasEvent) -> Value:
        if event.anchor not in self.anchors:
            raise _fault(event, say("Nothing before this is marked “&{name}”.", name=event.anchor))
        value, size = self.anchors[event.anchor]
        self.size += size
        self.copied += size
        if self.copied > MOST_COPIED:
            raise Failure(
                "too_large", say("The file's aliases repeat more than {most} characters.", most=f"{MOST_COPIED:,}")
            )
        return value

    def _scalar(self, event: events.ScalarEvent) -> Value:
        text = self._text(event)
        if event.tag in _TEXT_TAGS or (event.style and not event.tag):
            return text
        try:
            return plain_value(text)
        except ArithmeticError:
            raise _fault(event, say("A flow cannot hold this number. If it is text, put it in quotes.")) from None

    def _text(self, event: events.ScalarEvent) -> str:
        """Joins the halves of a character that were escaped one by one, as JSON writes them."""
        text: str = event.value
        self.size += len(text)
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _mapping(self, level: int) -> dict[str, Value]:
        own: dict[str, Value] = {}
        inherited: dict[str, Value] = {}
        for event in self._until_end():
            if not isinstance(event, events.ScalarEvent):
                raise _fault(event, say("A key must be plain text. If this is a value, put quotes round it."))
            key, value = self._text(event), self._value(next(self.stream), level)
            if key in own:
                raise _fault(event, repeated_key(key))
            if key != "<<" or event.style:
                own[key] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise _fault(event, say("“{key}” must have keys and values.", key=key))
                inherited = source | inherited
        return inherited | own

    def _until_end(self) -> Iterator[events.Event]:
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            yield event


def _fault(event: events.Event, sentence: Phrase) -> Failure:
    return at_line(event.start_mark.line + 1, event.start_mark.column + 1, sentence)
