"""A TOML file cut at its headers, so that a table can move or go with its own comments."""

from itertools import pairwise, takewhile
from typing import Any

import tomlkit

from barsoom.storage.toml_scan import Scan


class Section:
    """A table with the comments that touch it. What stands apart ``after`` it is nobody's."""

    def __init__(self, text: str, after: str = "") -> None:
        self.document = tomlkit.parse(text)
        self.after = after

    @classmethod
    def of(cls, document: dict[str, Any]) -> "Section":
        return cls(tomlkit.dumps(document).strip() + "\n", after="\n")

    @property
    def text(self) -> str:
        return tomlkit.dumps(self.document) + self.after


def cut(text: str) -> list[Section]:
    """The first section is what comes before any header."""
    text = text if text.endswith("\n") else f"{text}\n"
    starts = [0]
    for previous, header in pairwise([0, *Scan(text).headers]):
        above = _lines(text[previous:header])
        # Comments that open the file are the file's own.
        own = _final_lines(above, "#") if previous or not _only_comments(above) else []
        starts.append(header - sum(map(len, own)))
    return [_section(text[start:end]) for start, end in pairwise([*starts, len(text)])]


def insert(sections: list[Section], at: int, section: Section) -> None:
    before = sections[at - 1]
    if before.text and not before.text.endswith("\n\n"):
        before.after += "\n"
    sections.insert(at, section)


def remove(sections: list[Section], section: Section) -> None:
    """What stands apart after it stays."""
    before = sections[sections.index(section) - 1]
    if section.after.strip():
        before.after = before.after.removesuffix("\n") + section.after
    sections.remove(section)


def _section(text: str) -> Section:
    lines = _lines(text)
    loose = _final_lines(lines, "#", "")
    while loose and loose[0].strip():
        del loose[0]
    return Section("".join(lines[: len(lines) - len(loose)]), "".join(loose))


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.split("\n")[:-1]]


def _final_lines(lines: list[str], *openings: str) -> list[str]:
    def is_loose(line: str) -> bool:
        # The last line of a long string may start like a comment.
        return line.lstrip()[:1] in openings and '"""' not in line and "'''" not in line

    return list(takewhile(is_loose, reversed(lines)))[::-1]


def _only_comments(lines: list[str]) -> bool:
    return all(line.lstrip().startswith("#") for line in lines)
