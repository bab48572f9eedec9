"""Text in aligned columns, wide letters included."""

from collections.abc import Container, Sequence

from wcwidth import wcswidth


def columns(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> list[str]:
    """``right`` holds the columns that align to the right."""
    widths = [max(wcswidth(cell) for cell in column) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - wcswidth(cell))
        return gap + cell if index in right else cell + gap

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in rows]


def bar(share: float, width: int) -> str:
    """A bar in half cells, which every console font has."""
    whole, half = divmod(round(share * width * 2), 2)
    return "█" * whole + "▌" * half
