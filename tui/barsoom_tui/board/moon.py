"""The scenery: yellow moss under a green sky, with the World of Tiers overhead."""

from functools import lru_cache
from math import sin

from barsoom_tui.kit.canvas import Canvas, Row, enlarged

SKIES = 5
_TIERS = ("    ##    ", "   ####   ", "   ####   ", " ######## ", " ######## ", "##########")


def ground_row(canvas: Canvas) -> int:
    return canvas.height - (3 if canvas.height >= 16 else 2 if canvas.height >= 7 else 1)


def draw_moon(canvas: Canvas, travelled: int, paints: bool) -> None:
    """The chase runs to the left, so the moss slides to the right."""
    ground = ground_row(canvas)
    for y, row in enumerate(_sky(canvas.width, max(0, ground), paints)):
        canvas.rows[y] = (row[0][:], row[1][:], row[2][:])
    for y in range(max(0, ground), canvas.height):
        tufts = "".join(_tuft(x - travelled, y - ground) for x in range(canvas.width))
        if not paints and y == ground:
            tufts = tufts.replace(" ", "▔")
        canvas.put(0, y, tufts, "tuft", "moss")


def _tuft(x: int, depth: int) -> str:
    return {0: '"', 7: ",", 12: "'"}.get((x * x * 7 + x * 13 + depth * 17) % 43, " ")


@lru_cache(maxsize=8)
def _sky(width: int, height: int, paints: bool) -> list[Row]:
    sky = Canvas(width, height)
    for y in range(height):
        sky.put(0, y, " " * width, paper=f"sky{SKIES * y // height}")
    if not paints:
        return sky.rows
    scale = 1 + height // 12
    sky.pixels(width - 14 * scale, 1, enlarged(_TIERS, scale), "world")
    peak = max(2, height // 3)
    for x in range(width):
        rise = round(peak * (0.45 + 0.3 * sin(x / 11 + 1) + 0.25 * sin(x / 4.7)))
        sky.pixels(x, 2 * height - rise, ["#"] * rise, "hill")
        for y in range(height - rise // 2, height):
            sky.put(x, y, " ", paper="hill")
    return sky.rows
