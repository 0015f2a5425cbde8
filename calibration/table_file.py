"""Reading the table file as people save it, and writing a lens into it."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from pydantic import ValidationError

from calibration.errors import TableError
from calibration.lengths import unit_named
from calibration.table import Lens, Table
from calibration.table_schema import KeyProblem, TableFile
from calibration.toml_file import TomlFile, as_written, put

_CAUSES = {
    "missing": "is missing",
    "finite_number": "must be a finite number",
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "greater_than_equal": "must not be negative",
    "int_from_float": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "list_type": "must be written as sections in double brackets",
    "string_type": "must be text in quotes",
    "too_long": "must hold two numbers",
    "tuple_type": "must be a list of numbers in brackets",
}


def load_table(path: str | os.PathLike[str]) -> Table:
    """Raises TableError with a sentence that names the file, the line and the cause."""
    return table_in(TomlFile(Path(path), TableError))


def table_in(file: TomlFile) -> Table:
    try:
        return TableFile.model_validate(file.document.unwrap(), context=units_in(file)).build()
    except ValidationError as errors:
        raise TableError(_explain(file.path, file.text, errors)) from None


def units_in(file: TomlFile) -> str | None:
    return unit_named(str(file.document.get(as_written(file.document, "units"))))


def save_lens(path: Path, lens: Lens) -> None:
    """Replace `[lens]` in one step, and leave the rest of the file as it was."""
    file = TomlFile(path, TableError)
    put_lens(file, lens)
    file.save()


def put_lens(file: TomlFile, lens: Lens) -> None:
    for key, numbers in asdict(lens).items():
        put(file.section("lens"), key, [round(number, 6) for number in numbers])


def _explain(path: Path, text: str, errors: ValidationError) -> str:
    error = errors.errors()[0]
    problem = error.get("ctx", {}).get("error")
    key = (*error["loc"], *(problem.key if isinstance(problem, KeyProblem) else ()))
    cause = str(problem) if problem else _CAUSES.get(error["type"], f"is wrong: {error['msg']}")
    if error["type"] == "missing" and isinstance(key[-1], int):
        cause = _CAUSES["too_long"]
    *section, name = (part[:40] for part in key if isinstance(part, str))
    subject = f"{name} in [{section[0]}]" if section else name
    line = _line_of(text, key)
    return f"{path}{f', line {line}' if line else ''}: {subject} {cause}{'' if cause.endswith('?') else '.'}"


def _line_of(text: str, key: Sequence[str | int]) -> int | None:
    """The line that holds the key, or failing that its section. TOML parsers keep no positions."""
    lines: dict[tuple[str | int, ...], int] = {}
    section: tuple[str | int, ...] = ()
    repeats = Counter[str]()
    for number, line in enumerate(text.lower().split("\n"), 1):
        if header := re.match(r"\s*+(\[++)\s*+([^\]\s]*+)\s*+\]", line):
            section = (header[2], repeats[header[2]]) if header[1] == "[[" else (header[2],)
            repeats[header[2]] += 1
            lines[section] = number
            lines.setdefault(section[:1], number)
        elif entry := re.match(r"""\s*+["']?([^#="']++)["']?\s*+=""", line):
            lines[(*section, entry[1].strip())] = number
    return next((lines[tuple(key[:n])] for n in range(len(key), 0, -1) if tuple(key[:n]) in lines), None)
