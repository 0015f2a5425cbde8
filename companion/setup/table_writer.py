"""Writes what set-up has changed into the table file, in the file's own units, and leaves the rest as it is."""

import re
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Any

import tomlkit

from calibration import Table, TableError
from calibration.lengths import INCHES_PER
from calibration.table_file import put_lens, table_in, units_in
from calibration.toml_file import TomlFile, as_written, put

_TEMPLATE = """# The play area and its markers. The set-up page keeps your comments when it changes this file.
# Seen from above, x runs east and y north from the south-west corner, and headings are degrees clockwise from north.
units = "in"
"""


def write_table(path: Path, before: Table | None, after: Table) -> Table:
    """Gives the table as the file now reads. The file that was there is kept, with .bak after its name.

    Raises TableError, and then nothing has been written.
    """
    file = TomlFile(path, TableError, _TEMPLATE, afresh=before is None)
    if file.text == _TEMPLATE:
        before = None
        file.document["dictionary"] = after.dictionary
    else:
        table_in(file)  # it may have been edited since it was loaded
    writer = _Writer(file)
    writer.area(before, after)
    writer.anchors(before, after)
    writer.pieces(before, after)
    if after.lens is None and before and before.lens:
        put(file.document, "lens", None)
    elif after.lens and after.lens != (before and before.lens):
        put_lens(file, after.lens)
    table = table_in(file)
    file.save(backup=path.with_name(f"{path.name}.bak"))
    return table


class _Writer:
    def __init__(self, file: TomlFile) -> None:
        self._file = file
        self._inches = INCHES_PER[units_in(file) or "in"]

    def area(self, before: Table | None, after: Table) -> None:
        old, new = ({"width": table.width, "height": table.height} if table else {} for table in (before, after))
        self._update(self._file.section("table"), old, new)
        if after.grid and after.grid != (before and before.grid):
            self._update(self._file.section("grid"), {}, asdict(after.grid))
        elif after.grid is None and before and before.grid:
            put(self._file.document, "grid", None)

    def anchors(self, before: Table | None, after: Table) -> None:
        if before is None:
            self._add("anchors", [asdict(anchor) for anchor in after.anchors])
            return
        old, new = ({anchor.id: asdict(anchor) for anchor in table.anchors} for table in (before, after))
        for marker, entry in self._entries("anchors", "id"):
            self._update(entry, old.get(marker, {}), new.get(marker, {}))

    def pieces(self, before: Table | None, after: Table) -> None:
        if before is None:
            runs = groupby(enumerate(sorted(after.pieces)), lambda each: (each[1] - each[0], after.pieces[each[1]]))
            spans = [([marker for _, marker in run], mount) for (_, mount), run in runs]
            self._add("pieces", [{"ids": f"{ids[0]}-{ids[-1]}", **asdict(mount)} for ids, mount in spans])
            return
        for marker, entry in self._entries("pieces", "ids"):
            if marker in before.pieces:
                self._update(entry, asdict(before.pieces[marker]), asdict(after.pieces[marker]))

    def _entries(self, name: str, key: str) -> list[tuple[int, Any]]:
        """Each entry of a list of sections, with the first marker that it names."""
        entries: Any = self._file.document[as_written(self._file.document, name)]
        return [(int(re.findall(r"\d+", str(entry.unwrap()[as_written(entry, key)]))[0]), entry) for entry in entries]

    def _add(self, name: str, entries: list[dict[str, Any]]) -> None:
        sections = tomlkit.aot()
        for values in entries:
            self._update(section := tomlkit.table(), {}, values)
            sections.append(section)
        self._file.document[name] = sections

    def _update(self, section: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
        for key, value in new.items():
            if key not in old or self._written(key, value) != self._written(key, old[key]):
                put(section, key, self._written(key, value))

    def _written(self, key: str, value: Any) -> object:
        if key in ("id", "ids", "columns", "rows"):
            return value
        if key == "heading":
            return round(float(value), 1) % 360
        if key == "marker_offset":
            return [self._written("", part) for part in value]
        return round(float(value) / self._inches, 3)
