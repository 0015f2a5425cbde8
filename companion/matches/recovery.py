"""Before a log is opened: bring an older one up to date, or keep a damaged one aside and save what it holds."""

import itertools
import json
import os
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

from companion.games.words import counted, listed
from companion.matches import queries, salvage, tables
from companion.matches.errors import LogError
from companion.matches.rebuild import format_1_records, rebuild
from companion.matches.salvage import Record, wal_of

# A larger log would keep the players waiting, so only its list and its live match are checked at every start.
_CHECKED_WHOLE = 32 * 10**6
_NOT_DAMAGE = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "NOMEM", "PERM", "PROTOCOL", "READONLY")
_MOST_NAMED = 5

Condition = Literal["new", "sound", "old", "damaged"]


def connect(path: Path, how: str = "mode=ro") -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True, timeout=20, check_same_thread=False)
    # Checksums are of bytes, and damaged text may not decode.
    db.text_factory = bytes
    return db


def is_damage(error: Exception) -> bool:
    """As against a disk or another program that is in the way."""
    return not getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(_NOT_DAMAGE)


def suspect(path: Path) -> None:
    """Have the whole log checked at the next start."""
    with suppress(OSError):
        _mark(path).touch()


def format_of(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if tables.FORMAT < version < 100:
        raise LogError(f"{path} was written by a newer Table Companion (format {version}); upgrade to open it.")
    return version


def condition(path: Path, how: str = "mode=ro") -> Condition:
    """Changes nothing in the file."""
    if not path.exists():
        return "new"
    if salvage.wal_is_damaged(path) or (path.stat().st_size == 0 and has_wal(path)):
        return "damaged"
    try:
        with closing(connect(path, how)) as db:
            version = format_of(db, path)
            if version == 0 and not db.execute("SELECT * FROM sqlite_master").fetchone():
                return "new"
            whole = version == 1 or path.stat().st_size < _CHECKED_WHOLE or _mark(path).exists()
            if whole and db.execute("PRAGMA integrity_check(1)").fetchone()[0] != b"ok":
                return "damaged"
            if version == 1:
                return "old"
            return "sound" if version == tables.FORMAT and _adds_up(db, whole) else "damaged"
    except (sqlite3.Error, TypeError, ValueError) as error:
        if not is_damage(error):
            raise
        return "damaged"


def has_wal(path: Path) -> bool:
    return wal_of(path).exists() and wal_of(path).stat().st_size > 0


def prepare(path: Path, last_id: int) -> str | None:
    """Leave a sound log at `path`, or none, and say what the players should know. Nobody else may have it open."""
    fresh, notice = path.with_suffix(".rebuilt"), None
    if fresh.exists() and not path.exists():
        # The plug was pulled in the middle of the exchange below.
        _set_aside(path, "damaged")
        fresh.rename(path)
    found = condition(path)
    if found == "old":
        with closing(connect(path, "mode=rw")) as db:
            # Fails while an older companion has the file open.
            db.execute("PRAGMA journal_mode = DELETE")
            losses = _build(format_1_records(db), fresh, path, last_id)
        kept = _set_aside(path, "format-1")
        notice = _sentence(kept, losses) if losses else None
    elif found == "damaged":
        losses = _build(salvage.records(path), fresh, path, last_id)
        notice = _sentence(_set_aside(path, "damaged"), losses)
    if found in ("old", "damaged"):
        fresh.rename(path)
    _mark(path).unlink(missing_ok=True)
    return notice


def _adds_up(db: sqlite3.Connection, whole: bool) -> bool:
    """Each column is asked for by name, because the schema can be damaged too."""
    db.execute("SELECT match, key, entries, value FROM cache LIMIT 1")
    db.execute("SELECT takes_back FROM entries INDEXED BY undos WHERE takes_back IS NOT NULL LIMIT 1")
    return all(each.game and (not (whole or each.live) or _is_whole(db, each)) for each in queries.summaries(db))


def _is_whole(db: sqlite3.Connection, summary: queries.Summary) -> bool:
    """What the match's own row copies from its entries has no checksum, so it is compared with them."""
    match, bodies = summary.id, []
    for number, body, body_sum, state, state_sum in queries.span(db, queries.ENTRY, match, 0, None):
        tables.check(state, state_sum, match, number)
        bodies.append(tables.check(body, body_sum, match, number))
    if not bodies:
        return False
    first, last = json.loads(bodies[0]), json.loads(bodies[-1])
    copied = summary.started, summary.entries, summary.result, list(summary.stand_ins)
    return copied == (first["time"], len(bodies), last["result"], last["stand_ins"])


def _build(found: Iterable[Record], fresh: Path, old: Path, last_id: int) -> dict[int, int | None]:
    _remove(fresh)
    try:
        losses = rebuild(found, fresh, last_id)
        # The service and the Pi's own user share the log, and either may be the one to rebuild it.
        with suppress(OSError):
            shutil.copymode(old, fresh)
        with fresh.open("rb+") as file:
            os.fsync(file.fileno())
    except BaseException:
        _remove(fresh)
        raise
    return losses


def _files(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm")]


def _remove(path: Path) -> None:
    for file in _files(path):
        file.unlink(missing_ok=True)


def _set_aside(path: Path, word: str) -> Path:
    names = (path.with_stem(f"{path.stem}.{word}{f'-{count}' if count > 1 else ''}") for count in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    for file, name in zip(_files(path), _files(kept), strict=True):
        with suppress(FileNotFoundError):
            file.rename(name)
    return kept


def _mark(path: Path) -> Path:
    return path.with_suffix(".suspect")


def _sentence(kept: Path, losses: dict[int, int | None]) -> str:
    harms = [
        f"match {match} is lost" if lost is None else f"match {match} has lost {counted(lost, 'step')}"
        for match, lost in sorted(losses.items(), reverse=True)
    ]
    if len(harms) > _MOST_NAMED:
        harms[_MOST_NAMED - 1 :] = [f"{len(harms) - _MOST_NAMED + 1} more are not whole"]
    outcome = f", but {listed(harms)}" if harms else ""
    return f"The match log was damaged, and is kept as {kept.name}. What could be read has been recovered{outcome}."
