"""Reads the XML into the parts of one process, and says what else the file holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite
from pyexpat import ErrorString
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from designer.formats.faults import at_line, bad_file, unexpected
from flowstudio.sdk import Phrase, say

MODEL = "{http://www.omg.org/spec/BPMN/20100524/MODEL}"
FARTHEST = 1e7
_NODE_ENDINGS = ("Event", "Gateway", "Task", "task", "Process", "callActivity", "transaction")

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Part:
    """An element of the model."""

    xml: Element

    @property
    def kind(self) -> str:
        return _local(self.xml.tag)

    @property
    def id(self) -> str:
        return self["id"]

    @property
    def name(self) -> str:
        """Modellers break lines to fit their shapes."""
        return " ".join(self["name"].split())

    @property
    def title(self) -> str:
        return self.name or self.id

    @property
    def text(self) -> str:
        return "".join(self.xml.itertext()).strip()

    def __getitem__(self, attribute: str) -> str:
        """In any vendor's namespace; empty if it is absent."""
        found = (value for name, value in self.xml.attrib.items() if _local(name) == attribute)
        return self.xml.get(attribute, next(found, "")).strip()

    def reference(self, attribute: str) -> str:
        """The id that it names, without a namespace's prefix."""
        return self[attribute].rpartition(":")[2]

    def children(self, *endings: str) -> "list[Part]":
        return [Part(child) for child in self.xml if child.tag.endswith(endings)]

    def text_of(self, kind: str) -> str:
        return "\n".join(child.text for child in self.children(kind))

    def within(self, *kinds: str) -> "list[Part]":
        """At any depth."""
        return [Part(inner) for inner in self.xml.iter() if _local(inner.tag) in kinds]

    @property
    def extensions(self) -> "list[Part]":
        return [inner for holder in self.children("}extensionElements") for inner in holder.children("")]

    @property
    def nodes(self) -> "list[Part]":
        """The events, gateways and activities of a process or a sub-process."""
        return [child for child in self.children(*_NODE_ENDINGS) if child.xml.tag.startswith(MODEL)]

    @property
    def flows(self) -> "list[Part]":
        return self.children(f"{MODEL}sequenceFlow")


@dataclass(slots=True)
class Diagram:
    process: Part
    name: str
    centres: dict[str, Point]
    """Of the shapes that are drawn together with the process."""
    annotations: list[Part]
    remarks: list[Phrase]


def read_diagram(data: bytes) -> Diagram:
    file = Part(_parse(data))
    if file.xml.tag != f"{MODEL}definitions":
        raise bad_file(say("The file is XML, but not BPMN 2.0."))
    processes = [process for process in file.children(f"{MODEL}process") if process.nodes]
    if not processes:
        raise bad_file(say("The file holds no process with anything in it."))
    process = max(processes, key=lambda each: (each["isExecutable"] == "true", len(each.nodes)))
    pools = {pool.reference("processRef"): pool.name for pool in file.within("participant")}
    name = process.name or pools.get(process.id, "") or file.name
    others = [pools.get(other.id) or other.title for other in processes if other != process]
    # Where there are pools, modellers keep annotations outside the processes.
    holders = (process, *file.children(f"{MODEL}collaboration"))
    annotations = [note for holder in holders for note in holder.within("textAnnotation") if note.id]
    return Diagram(process, name, _centres(file, process), annotations, list(_left_out(file, process, others)))


def _parse(data: bytes) -> Element:
    try:
        root: Element = fromstring(data, forbid_dtd=True)
    except ParseError as fault:
        line, column = fault.position
        raise at_line(line, column + 1, unexpected("XML", ErrorString(fault.code))) from None
    except DefusedXmlException:
        raise bad_file(say("The file has a DOCTYPE, which BPMN does not use. Remove it.")) from None
    except (ValueError, LookupError):  # An encoding that the parser does not have.
        raise bad_file(say("The file is not UTF-8 text. Save it as UTF-8 and try again.")) from None
    return root


def _centres(file: Part, process: Part) -> dict[str, Point]:
    """A collapsed sub-process may have a plane of its own, whose coordinates mean nothing here."""
    own = {node.id for node in process.nodes}
    planes = [dict(_shapes(plane)) for plane in file.children("BPMNDiagram")]
    return max(planes, key=lambda centres: len(centres.keys() & own), default={})


def _shapes(plane: Part) -> Iterator[tuple[str, Point]]:
    for shape in plane.within("BPMNShape"):
        for bounds in shape.children("}Bounds"):
            try:
                x, y, width, height = (float(bounds[side]) for side in ("x", "y", "width", "height"))
            except ValueError:
                continue  # The node is then placed by the designer.
            centre = x + width / 2, y + height / 2
            if all(isfinite(each) and abs(each) < FARTHEST for each in centre):
                yield shape.reference("bpmnElement"), centre


def _left_out(file: Part, process: Part, other_processes: list[str]) -> Iterator[Phrase]:
    for name in other_processes:
        yield say("A file gives one flow, so the process “{name}” was left out.", name=name)
    if file.within("messageFlow"):
        yield say("Message flows were left out: nothing is sent or awaited along them.")
    if process.within("lane"):
        yield say("Lanes were left out: they assign no work here.")
    if process.within("dataObject", "dataStoreReference"):
        yield say("Data objects and stores were left out. Values travel with the run, by name.")


def _local(name: str) -> str:
    return name.rpartition("}")[2]
