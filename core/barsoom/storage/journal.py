"""Appends to a save, and makes sure that it never has two writers.

The writer holds a lock on a hidden file beside the save. Taking over replaces that file, which
the old writer notices before its next line: no process has to be found or signalled.
"""

import fcntl
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from barsoom.chase.history import Entry
from barsoom.errors import InvalidInputError, SaveError
from barsoom.message import say
from barsoom.storage.files import MEGABYTE, cause_of, located, write_new, write_over
from barsoom.storage.saves import SAVE_MEGABYTES, Save, encode_line, read_save

PATIENCE = 2.0


class SaveInUseError(InvalidInputError):
    def __init__(self, path: Path) -> None:
        super().__init__(located(path, say("This save is open elsewhere.")))
        self.path = path


class Journal:
    def __init__(self, path: Path, take_over: bool = False) -> None:
        self.path = path
        real = path.resolve()
        self._claim_path = real.with_name(f".{real.name[:200]}.lock")
        self._claim: BinaryIO | None = None
        self._size = 0
        # What the file should hold, when it must be mended before the next line.
        self._mended: bytes | None = None
        # On a read-only disk the chase still opens; the first action then says why it cannot.
        with suppress(OSError), self._writing(os.O_RDONLY):
            self._take_claim(take_over)

    @classmethod
    def create(cls, path: Path, data: bytes) -> "Journal":
        write_new(path, data)
        journal = cls(path, take_over=True)
        journal._size = len(data)
        return journal

    def read(self) -> Save:
        save = read_save(self.path)
        self._size = save.size
        if len(save.whole) != save.size or not save.whole.endswith(b"\n"):
            self._mended = save.whole.rstrip() + b"\n"
        return save

    def append(self, entries: Sequence[Entry]) -> None:
        """On disk when this returns; not there at all when it raises."""
        data = b"".join(map(encode_line, entries))
        if self._size + len(data) > SAVE_MEGABYTES * MEGABYTE:
            raise SaveError(say("The save is full. Branch it from the timeline to go on."))
        try:
            with self._writing(os.O_WRONLY | os.O_APPEND) as descriptor:
                self._check_claim(descriptor)
                if self._mended is None:
                    self._write(descriptor, data)
                else:
                    write_over(self.path, self._mended + data)
                    self._size, self._mended = len(self._mended + data), None
        except OSError as error:
            problem = say("Not saved, so not played")
            raise SaveError(located(self.path.name, problem, cause_of(error))) from None

    def close(self) -> None:
        if self._claim:
            with suppress(OSError, SaveError), self._writing(os.O_RDONLY):
                if self._holds_claim():
                    self._claim_path.unlink()
            self._claim.close()
            self._claim = None

    def _write(self, descriptor: int, data: bytes) -> None:
        try:
            rest = data
            while rest:
                rest = rest[os.write(descriptor, rest) :]
            os.fsync(descriptor)
        except OSError:
            os.ftruncate(descriptor, self._size)
            raise
        self._size += len(data)

    @contextmanager
    def _writing(self, flags: int) -> Iterator[int]:
        """The save, locked for as long as one line or one change of writer takes."""
        descriptor = os.open(self.path, flags)
        try:
            deadline = time.monotonic() + PATIENCE
            while not _try_lock(descriptor):
                if time.monotonic() > deadline:
                    raise SaveError(located(self.path, say("This save is open elsewhere.")))
                time.sleep(0.01)
            yield descriptor
        finally:
            os.close(descriptor)

    def _take_claim(self, take_over: bool) -> None:
        if take_over:
            self._claim_path.unlink(missing_ok=True)
        claim = self._claim_path.open("ab")
        if not _try_lock(claim.fileno()):
            claim.close()
            raise SaveInUseError(self.path)
        self._claim = claim

    def _holds_claim(self) -> bool:
        try:
            return bool(
                self._claim
                and os.path.samestat(os.fstat(self._claim.fileno()), self._claim_path.stat())
            )
        except FileNotFoundError:
            return False

    def _check_claim(self, descriptor: int) -> None:
        if self._claim is None:
            with suppress(SaveInUseError):
                self._take_claim(take_over=False)
        if not self._holds_claim() or os.fstat(descriptor).st_size != self._size:
            raise SaveError(say("This save was taken over elsewhere. Open it again to play here."))


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
