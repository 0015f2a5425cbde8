"""Reading the table file as people save it, and writing a lens into it."""

import codecs
import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import tomlkit
from pydantic import ValidationError
from tomlkit.exceptions import ParseError, TOMLKitError

from calibration.errors import TableError
from calibration.lengths import unit_named
from calibration.table import Lens, Table
from calibration.table_schema import KeyProblem, TableFile

_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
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
    path = Path(path)
    text, _, _ = _read(path)
    values = _parse(path, text).unwrap()
    units = next((unit_named(str(value)) for key, value in values.items() if key.strip().lower() == "units"), None)
    try:
        return TableFile.model_validate(values, context=units).build()
    except ValidationError as errors:
        raise TableError(_explain(path, text, errors)) from None


def save_lens(path: Path, lens: Lens) -> None:
    """Replace `[lens]` in one step, and leave the rest of the file as it was."""
    text, encoding, newline = _read(path)
    document = _parse(path, text)
    name = next((key for key in document if key.lower() == "lens"), "lens")
    if not isinstance(document.get(name), dict):
        document[name] = tomlkit.table()
    section = document.setdefault(name, {})
    for key, numbers in asdict(lens).items():
        written = next((old for old in section if old.lower() == key), key)
        section[written] = [round(number, 6) for number in numbers]
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("w", encoding=encoding, newline=newline) as file:
                file.write(document.as_string())
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise TableError(f"{path} cannot be written: {error.strerror}.") from None


def _read(path: Path) -> tuple[str, str, str]:
    """The text with plain line ends, and the encoding and line end that it came in."""
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise TableError(f"{path} cannot be read: {error.strerror}.") from None
    marked = [encoding for mark, encoding in _MARKS.items() if raw.startswith(mark)]
    unmarked = ["utf-16-be"] if raw[:1] == b"\0" else ["utf-16-le"] if raw[1:2] == b"\0" else ["utf-8", "cp1252"]
    for encoding in marked or unmarked:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r\n?", "\n", text), encoding, "\r\n" if "\r\n" in text else "\n"
    raise TableError(f"{path} is not a text file; a table file is TOML.")


def _parse(path: Path, text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except ParseError as error:
        line = "".join(text.split("\n")[error.line - 1 : error.line]).strip()
        cause = str(error).rsplit(" at line ", 1)[0].rstrip(".")
        if re.search(r"=\s*-?\d+,\d", line):
            cause = "write a decimal point, or put the number in quotes"
        elif re.search("[“”’]", line):
            cause = "write straight quotes, not curly ones"
        raise TableError(f"{path}, line {error.line}: cannot read `{line[:60]}`: {cause}.") from None
    except TOMLKitError as error:
        raise TableError(f"{path}: {str(error).rstrip('.')}.") from None


def _explain(path: Path, text: str, errors: ValidationError) -> str:
    error = errors.errors()[0]
    problem = error.get("ctx", {}).get("error")
    key = (*error["loc"], *(problem.key if isinstance(problem, KeyProblem) else ()))
    cause = str(problem) if problem else _CAUSES.get(error["type"], f"is wrong: {error['msg']}")
    if error["type"] == "missing" and isinstance(key[-1], int):
        cause = _CAUSES["too_long"]
    *section, name = (part for part in key if isinstance(part, str))
    subject = f"{name} in [{section[0]}]" if section else name
    line = _line_of(text, key)
    return f"{path}{f', line {line}' if line else ''}: {subject} {cause}{'' if cause.endswith('?') else '.'}"


def _line_of(text: str, key: Sequence[str | int]) -> int | None:
    """The line that holds the key, or failing that its section. TOML parsers keep no positions."""
    lines: dict[tuple[str | int, ...], int] = {}
    section: tuple[str | int, ...] = ()
    repeats = Counter[str]()
    for number, line in enumerate(text.lower().split("\n"), 1):
        if header := re.match(r"\s*(\[+)\s*([^\]]*?)\s*\]", line):
            section = (header[2], repeats[header[2]]) if header[1] == "[[" else (header[2],)
            repeats[header[2]] += 1
            lines[section] = number
            lines.setdefault(section[:1], number)
        elif entry := re.match(r"""\s*["']?([^#="']+?)["']?\s*=""", line):
            lines[(*section, entry[1])] = number
    return next((lines[tuple(key[:n])] for n in range(len(key), 0, -1) if tuple(key[:n]) in lines), None)
