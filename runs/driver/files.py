"""The files of a run with no server."""

from pathlib import Path

from flowstudio.sdk import Json, Value
from flowstudio.sdk.files import as_file, file_gone, new_file


class FilesInMemory:
    def __init__(self) -> None:
        self._data: dict[str, bytes] = {}
        self.written: list[Json] = []

    async def read(self, file: Value) -> bytes:
        record = as_file(file)
        if record["file"] not in self._data:
            raise file_gone(record)
        return self._data[record["file"]]

    async def write(self, name: str, media_type: str, data: bytes) -> Json:
        self.written.append(self._add(name, media_type, data))
        return self.written[-1]

    def open_paths(self, declared: list[Json], given: Json) -> Json:
        """The input, with the file itself wherever a file input was given as a path. Raises `OSError`."""
        names = (field["name"] for field in declared if field.get("type") == "file")
        paths = {name: Path(given[name]) for name in names if _is_path(given.get(name))}
        return given | {name: self._add(path.name, "", path.read_bytes()) for name, path in paths.items()}

    def save_written(self, folder: Path) -> None:
        """Nothing is written over: a name that is taken gets a number."""
        folder.mkdir(parents=True, exist_ok=True)
        for file in self.written:
            path = wanted = folder / file["name"]
            number = 1
            while path.exists():
                number += 1
                path = folder / f"{wanted.stem} ({number}){wanted.suffix}"
            path.write_bytes(self._data[file["file"]])

    def _add(self, name: str, media_type: str, data: bytes) -> Json:
        file = new_file(name, media_type, data)
        self._data[file["file"]] = data
        return file


def _is_path(value: object) -> bool:
    return isinstance(value, Path) or (isinstance(value, str) and bool(value) and "\0" not in value)
