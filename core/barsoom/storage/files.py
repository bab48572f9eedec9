"""Reading and writing whole files, with errors that a user can act on."""

import codecs
import errno
import os
import stat
from pathlib import Path

from barsoom.errors import InvalidInputError, SaveError
from barsoom.message import Message, join, say

MEGABYTE = 1_000_000


def located(where: object, *problems: object) -> Message:
    return join(str(where), *problems, separator=": ")


def cause_of(error: OSError) -> Message:
    causes = {
        errno.ENOENT: say("No such file or folder. Check the name."),
        errno.ENOSPC: say("The disk is full. Free some space."),
        errno.EDQUOT: say("The disk is full. Free some space."),
        errno.EROFS: say("The disk is read-only. Use another folder."),
        errno.EACCES: say("Permission is denied. Change its rights, or use another folder."),
    }
    return causes.get(error.errno or 0) or join(f"{error.strerror or error}.")


def read_bytes(path: Path, megabytes: int) -> bytes:
    limit = megabytes * MEGABYTE
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InvalidInputError(located(path, say("This is a folder. Name a file.")))
        if status.st_size <= limit:
            with path.open("rb") as file:
                # A pipe or a device has no size to go by.
                data = file.read() if stat.S_ISREG(status.st_mode) else file.read(limit + 1)
            if len(data) <= limit:
                return data
    except OSError as error:
        raise InvalidInputError(located(path, cause_of(error))) from None
    raise InvalidInputError(located(path, say("The file is larger than {n} MB.", n=megabytes)))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data[:200].count(0) > len(data[:200]) // 4:
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    else:
        encoding = "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode(
            "cp1252" if encoding == "utf-8" else encoding, "replace"
        )
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_new(path: Path, data: bytes) -> None:
    """Never overwrites, and leaves no half-written file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(located(path.parent, cause_of(error))) from None
    try:
        _write(path, data, os.O_EXCL, 0o666)
        sync_folder(path.parent)
    except FileExistsError:
        raise InvalidInputError(
            located(path, say("This file exists already. Choose another name."))
        ) from None
    except OSError as error:
        raise SaveError(located(path, cause_of(error))) from None


def write_over(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replaces a file all at once, keeping its rights and any link to it."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _write(draft, data, os.O_TRUNC, mode & path.stat().st_mode if path.exists() else mode)
        draft.replace(path)
    except OSError as error:
        raise SaveError(located(path, cause_of(error))) from None


def _write(path: Path, data: bytes, flag: int, mode: int) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | flag, mode)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
    except OSError:
        path.unlink(missing_ok=True)
        raise
