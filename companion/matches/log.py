"""Every match in one SQLite file. Entries are only ever added, and are on the card before a call returns."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.matches import records
from companion.matches.records import Entry, Header

FORMAT = 1
_FILE = "matches.sqlite3"

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS matches (id INTEGER PRIMARY KEY AUTOINCREMENT, header TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS entries (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (match, number)
);
CREATE TABLE IF NOT EXISTS live (match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE);
CREATE TRIGGER IF NOT EXISTS entries_stay BEFORE UPDATE ON entries
BEGIN SELECT RAISE(ABORT, 'entries are never changed'); END;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_LARGEST_ID = 2**63 - 1


class LogError(Exception):
    """The log cannot be read or written. The message names the file and the cause."""


class NotInLog(LogError):
    """No such match or entry."""


@dataclass(frozen=True)
class Summary:
    """A line in the list of matches. A match that cannot be read has no game."""

    id: int
    game: str | None
    players: tuple[str, ...]
    started: str | None
    entries: int
    result: str | None
    live: bool


class Log:
    """The matches in a data folder. Any thread may call it; readers never wait for the writer."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / _FILE
        self._writing = threading.Lock()
        with self._errors("opened"):
            folder.mkdir(parents=True, exist_ok=True)
            self._writer = sqlite3.connect(self.path, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._writer.close()
                raise

    @staticmethod
    def exists(folder: Path) -> bool:
        try:
            return (folder / _FILE).exists()
        except OSError as error:
            raise LogError(f"{folder} cannot be read: {error.strerror}.") from error

    def close(self) -> None:
        with self._writing:
            self._writer.close()

    def create(self, header: Header, entries: Sequence[Entry], live: bool) -> int:
        with self._write() as db:
            match = db.execute(
                "INSERT INTO matches (header) VALUES (?)", [_text(records.save_header(header))]
            ).lastrowid
            assert match is not None
            _insert(db, match, entries)
            if live:
                _set_live(db, match)
        return match

    def append(self, match: int, entries: Sequence[Entry]) -> None:
        """All of them or none."""
        with self._write() as db:
            _insert(db, match, entries)

    def set_live(self, match: int | None) -> None:
        with self._write() as db:
            _set_live(db, match)

    def live(self) -> int | None:
        """The match that a restart resumes."""
        with self._read() as db:
            match: int | None = db.execute("SELECT max(match) FROM live").fetchone()[0]
        return match

    def header(self, match: int) -> Header:
        with self._read() as db:
            row = abs(match) < _LARGEST_ID and db.execute("SELECT header FROM matches WHERE id = ?", [match]).fetchone()
            if not row:
                raise NotInLog(f"There is no match {match}.")
            return records.load_header(json.loads(row[0]))

    def entries(self, match: int) -> list[Entry]:
        with self._read() as db:
            rows = db.execute("SELECT body FROM entries WHERE match = ? ORDER BY number", [match])
            return [records.load_entry(json.loads(body)) for (body,) in rows]

    def entry(self, match: int, number: int) -> Entry:
        with self._read() as db:
            query = "SELECT body FROM entries WHERE match = ? AND number = ?"
            row = abs(number) < _LARGEST_ID and db.execute(query, [match, number]).fetchone()
            if not row:
                raise NotInLog(f"Match {match} has no step {number}.")
            return records.load_entry(json.loads(row[0]))

    def summaries(self) -> list[Summary]:
        """Newest first. One damaged match does not hide the others."""
        query = """
            SELECT id, header, id IN (SELECT match FROM live),
                   (SELECT body FROM entries WHERE match = id AND number = 0),
                   (SELECT body FROM entries WHERE match = id ORDER BY number DESC LIMIT 1)
            FROM matches ORDER BY id DESC
        """
        with self._read() as db:
            return [_summary(*row) for row in db.execute(query)]

    def _prepare(self) -> None:
        version = self._writer.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise LogError(
                f"{self.path} was written by a newer Table Companion (format {version}); upgrade to open it."
            )
        for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._writer.execute(f"PRAGMA {setting}")
        if version == 0:
            self._writer.executescript(_SCHEMA)

    @contextmanager
    def _write(self) -> Iterator[sqlite3.Connection]:
        with self._writing, self._errors("written"), self._writer:
            yield self._writer

    @contextmanager
    def _read(self) -> Iterator[sqlite3.Connection]:
        with self._errors("read"):
            db = sqlite3.connect(self.path)
            try:
                yield db
            except (KeyError, TypeError, ValueError) as error:
                raise LogError(f"{self.path} holds a damaged record ({error!r}).") from error
            finally:
                db.close()

    @contextmanager
    def _errors(self, verb: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise LogError(f"Another program has added to this match in {self.path}; restart this one.") from error
        except sqlite3.Error as error:
            raise LogError(f"The match log {self.path} cannot be {verb}: {error}.") from error
        except OSError as error:
            raise LogError(f"The match log {self.path} cannot be {verb}: {error.strerror}.") from error


def _text(saved: dict[str, Any]) -> str:
    return json.dumps(saved, separators=(",", ":"), allow_nan=False)


def _insert(db: sqlite3.Connection, match: int, entries: Sequence[Entry]) -> None:
    rows = [(match, entry.number, _text(records.save_entry(entry))) for entry in entries]
    db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)


def _set_live(db: sqlite3.Connection, match: int | None) -> None:
    db.execute("DELETE FROM live")
    if match is not None:
        db.execute("INSERT INTO live VALUES (?)", [match])


def _summary(match: int, header: str, live: int, first: str, last: str) -> Summary:
    try:
        head, start, end = json.loads(header), json.loads(first), json.loads(last)
        players = tuple(head["players"])
        return Summary(match, head["game"], players, start["time"], end["number"] + 1, end["result"], bool(live))
    except (KeyError, TypeError, ValueError):
        return Summary(match, None, (), None, 0, None, bool(live))
