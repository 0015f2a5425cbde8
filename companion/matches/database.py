"""The log's SQLite file, on a disk that may be full, read-only or failing."""

import errno
import os
import shutil
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from companion.matches import recovery, salvage, tables
from companion.matches.errors import LogError
from companion.matches.pictures import Pictures
from companion.matches.rebuild import rebuild

_NO_ROOM = 10**6  # bytes
_Result = TypeVar("_Result")


class Database:
    """One that cannot be written is still read, and every write tries it afresh. Pictures give way to it."""

    def __init__(self, path: Path, pictures: Pictures) -> None:
        self.path = path
        self.recovered: str | None = None
        self.unwritable: str | None = None
        self._pictures = pictures
        self._writing = threading.Lock()
        self._writer: sqlite3.Connection | None = None
        self._source = path, "mode=rw"
        with self._errors("opened"), ExitStack() as held:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._claim = held.enter_context(closing(_Claim(path.parent)))
            try:
                self._with_room(self._open)
            except (OSError, sqlite3.Error) as error:
                self.unwritable = f"{self._cause(error, 'written')} Until then matches can be reviewed, but not played."
                self._source = self._readable(held)
            self._held = held.pop_all()

    def close(self) -> None:
        with self._writing:
            if self._writer:
                self._writer.close()
            self._held.close()

    def write(self, work: Callable[[sqlite3.Connection], _Result], precious: bool = True) -> _Result:
        """All of `work` or none of it, which may be called twice. What is not `precious` is not waited for."""

        def attempt() -> _Result:
            with self._open() as db:
                db.execute(f"PRAGMA synchronous = {'FULL' if precious else 'NORMAL'}")
                db.execute("BEGIN IMMEDIATE")
                return work(db)

        with self._writing, self._errors("written"):
            return self._with_room(attempt) if precious else attempt()

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        with self._errors("read"), closing(recovery.connect(*self._source)) as db:
            yield db

    def checkpoint(self) -> None:
        """Empty the write-ahead file, if nothing is in the way."""
        with suppress(sqlite3.Error), closing(recovery.connect(self.path, "mode=rw")) as db:
            db.execute("PRAGMA busy_timeout = 200")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def room(self) -> int:
        try:
            return shutil.disk_usage(self.path.parent).free
        except OSError:
            return 0

    def _open(self) -> sqlite3.Connection:
        if self._writer:
            return self._writer
        if not all(os.access(each, os.W_OK) for each in (self.path.parent, self.path) if each.exists()):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        with self._claim.alone() as alone:
            if alone:
                self.recovered = recovery.prepare(self.path, max(self._pictures.matches(), default=0)) or self.recovered
        with ExitStack() as undo:
            db = undo.enter_context(closing(recovery.connect(self.path, "mode=rwc")))
            version = recovery.format_of(db, self.path)
            if version == 0:
                tables.create(db)
            elif version != tables.FORMAT:
                raise sqlite3.OperationalError("another program has it open")
            # Deleted matches are wiped, or a recovery would bring them back.
            for setting in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
                db.execute(f"PRAGMA {setting}")
            undo.pop_all()
        self._writer, self._source, self.unwritable = db, (self.path, "mode=rw"), None
        return db

    def _readable(self, held: ExitStack) -> tuple[Path, str]:
        """The file as it lies if SQLite can read it so, or else a copy in the temporary folder."""
        how = "mode=ro" if recovery.has_wal(self.path) else "immutable=1"
        with suppress(sqlite3.Error):
            if recovery.condition(self.path, how) == "sound":
                return self.path, how
        copy = Path(held.enter_context(TemporaryDirectory())) / self.path.name
        rebuild(salvage.records(self.path) if self.path.exists() else (), copy)
        return copy, "mode=ro"

    def _with_room(self, attempt: Callable[[], _Result]) -> _Result:
        try:
            return attempt()
        except (OSError, sqlite3.Error) as error:
            if not (self._is_full(error) and self._pictures.shed()):
                raise
        return attempt()

    def _is_full(self, error: Exception) -> bool:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_FULL" or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            return True
        return name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")) and self.room() < _NO_ROOM

    def _cause(self, error: Exception, verb: str) -> str:
        start, name = f"The match log {self.path} cannot be {verb}", getattr(error, "sqlite_errorname", "")
        if self._is_full(error):
            return f"{start}: the disk is full. Make room on it, and play can go on."
        if name.startswith("SQLITE_READONLY") or getattr(error, "errno", None) == errno.EROFS:
            return f"{start}: it is read-only. Make it writable, and play can go on."
        if name.startswith("SQLITE_IOERR"):
            return f"{start}: the disk is full or failing. See to it, and play can go on."
        return f"{start}: {getattr(error, 'strerror', None) or error}."

    @contextmanager
    def _errors(self, verb: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise LogError(f"Another program has changed this match in {self.path}; restart this one.") from error
        except (OSError, sqlite3.Error, tables.Damaged) as error:
            corrupt = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
            if not (corrupt or isinstance(error, tables.Damaged)):
                raise LogError(self._cause(error, verb)) from error
            recovery.suspect(self.path)
            advice = "Restart the companion to recover what can be read."
            raise LogError(f"The match log {self.path} is damaged ({error}). {advice}") from error


class _Claim:
    """A lock that every open log holds on its folder, so that no file is exchanged under a running companion."""

    def __init__(self, folder: Path) -> None:
        self._folder = None if sys.platform == "win32" else os.open(folder, os.O_RDONLY)

    def close(self) -> None:
        if self._folder is not None:
            os.close(self._folder)

    @contextmanager
    def alone(self) -> Iterator[bool]:
        """Windows has no such lock, and needs none: it refuses to rename an open file."""
        if self._folder is None:
            yield True
            return
        import fcntl

        alone = True
        try:
            fcntl.flock(self._folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some network disks have no locks at all.
            alone = not isinstance(error, BlockingIOError)
        try:
            yield alone
        finally:
            with suppress(OSError):
                fcntl.flock(self._folder, fcntl.LOCK_SH)
