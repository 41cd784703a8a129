"""`flowstudio validate` and `flowstudio convert`. They need no database, and so no Django."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from designer.formats import read_flow, write_json, write_yaml
from designer.graph.document import Document
from designer.graph.problems import Problem, error
from designer.graph.shape import read_document
from designer.graph.validation import check
from flowstudio.sdk import Failure, to_json_text

INVALID = 2


def validate(argv: list[str]) -> int:
    arguments = _arguments(argv, "validate", "List every problem of a flow file. Exits with 2 if one is an error.")
    document, problems = check_file(arguments.file)
    print(report(arguments.file, problems, as_json=arguments.json))
    return 0 if document else INVALID


def convert(argv: list[str]) -> int:
    arguments = _arguments(argv, "convert", "Print a flow file as YAML, or as JSON.")
    try:
        raw = read_flow(arguments.file)
    except Failure as failure:
        print(f"{arguments.file}: {failure}", file=sys.stderr)
        return INVALID
    document, problems = read_document(raw)
    if document is None:
        print(report(arguments.file, problems, as_json=False), file=sys.stderr)
        return INVALID
    sys.stdout.write(write_json(raw) if arguments.json else write_yaml(raw))
    return 0


def check_file(path: Path) -> tuple[Document | None, list[Problem]]:
    """As `check`; a file that cannot be read has that as its one problem."""
    try:
        return check(read_flow(path))
    except Failure as failure:
        return None, [error(failure.code, failure.phrase)]


def report(path: Path, problems: list[Problem], *, as_json: bool) -> str:
    if as_json:
        return to_json_text({"problems": [problem.as_json() for problem in problems]})
    return "\n".join(_line(path, problem) for problem in problems) or f"{path}: no problems"


def _line(path: Path, problem: Problem) -> str:
    place = "".join(f", {key} {value}" for key, value in problem.place.items() if value is not None)
    return f"{path}: {problem.severity}: {problem.phrase} [{problem.code}{place}]"


def _arguments(argv: list[str], command: str, description: str) -> Namespace:
    parser = ArgumentParser(prog=f"flowstudio {command}", description=description)
    parser.add_argument("file", type=Path, help="a YAML or JSON flow file")
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser.parse_args(argv)
