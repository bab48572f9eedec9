"""Reports on standard output, and errors and progress on standard error."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import NoReturn, TextIO

import click
import msgspec

from barsoom.base.errors import BarsoomError, SaveError
from barsoom.base.message import Message, say
from barsoom.odds.watch import CancelledError, watched_by
from barsoom.storage.claims import SaveInUseError
from barsoom.storage.files import cause_of, located, write_new, write_over
from barsoom.storage.saves import DamagedSaveError
from barsoom.text.columns import bar
from barsoom.text.exports.spreadsheets import Spreadsheet
from barsoom.text.language import Language
from barsoom_tui.kit.terminal import Terminal, to_ascii


def print_lines(lines: Iterable[str], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    text = "".join(f"{line}\n" for line in lines)
    if stream.isatty():
        text = Terminal.here().spell(text)
    try:
        _write(stream, text)
    except UnicodeEncodeError:
        _write(stream, to_ascii(text))


def print_document(text: str) -> None:
    """A file's content is UTF-8 whatever the locale, and keeps its own line endings."""
    sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # type: ignore[union-attr]
    _write(sys.stdout, text)


def print_spreadsheet(sheet: Spreadsheet, tr: Language, excel: bool) -> None:
    print_document(sheet.excel(tr.code) if excel else sheet.csv())


def print_json(document: object) -> None:
    print_document(msgspec.json.encode(document).decode() + "\n")


def write_chart(path: Path, svg: str) -> None:
    if path.is_file():
        write_over(path, svg.encode())
    else:
        write_new(path, svg.encode(), secret=False)


def stop_early(tr: Language) -> NoReturn:
    complain(tr, [say("Stopped early: this is only what was done by then.")])
    raise click.Abort


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        # Python flushes again as it exits, and would print a traceback of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise SaveError(located(stream.name, cause_of(error))) from None


def complain(tr: Language, problems: Iterable[Message]) -> None:
    print_lines(map(tr, problems), sys.stderr)


def problems_of(error: BarsoomError) -> list[Message]:
    """With the way out that the command line offers."""
    problems = list(error.problems)
    if isinstance(error, SaveInUseError):
        problems.append(say("Add --take-over to play it here instead."))
    if isinstance(error, DamagedSaveError):
        problems.append(
            say("For a copy of all before it: barsoom check --recover {path}", path=str(error.path))
        )
    return problems


@contextmanager
def progress() -> Iterator[Callable[[int, int], None]]:
    """Yields what shows a bar once the work is long. Meanwhile, Ctrl-C cancels the work."""
    stopped, drawn = False, 0
    due = monotonic() + 0.5

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped = True

    def cancel_if_stopped() -> None:
        if stopped:
            raise CancelledError

    def show(done: int, total: int) -> None:
        nonlocal due, drawn
        if monotonic() > due:
            text = f"{bar(done / total, 30):·<30} {done / total:4.0%}  {done}/{total}"
            drawn = len(text) if sys.stderr.isatty() else 0
            due = monotonic() + (0.1 if drawn else 5)
            _write(sys.stderr, f"\r{to_ascii(text)}" if drawn else f"{done}/{total}\n")

    previous = signal.signal(signal.SIGINT, stop)
    try:
        with watched_by(cancel_if_stopped):
            yield show
    except CancelledError:
        raise KeyboardInterrupt from None
    finally:
        signal.signal(signal.SIGINT, previous)
        if drawn:
            _write(sys.stderr, f"\r{' ' * drawn}\r")
