"""Letters three rows high, to be read across a room."""

import unicodedata

from barsoom_tui.kit.canvas import Canvas, fit

HEIGHT = 3

# Five rows of pixels for each sign.
_FONT = {
    "A": ".#. #.# ### #.# #.#", "B": "##. #.# ##. #.# ##.", "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.", "E": "### #.. ##. #.. ###", "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.", "H": "#.# #.# ### #.# #.#", "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.", "K": "#..# #.#. ##.. #.#. #..#", "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.", "P": "##. #.# ##. #.. #..", "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#", "S": ".## #.. .#. ..# ##.", "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###", "V": "#.# #.# #.# #.# .#.", "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#", "Y": "#.# #.# .#. .#. .#.", "Z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###", "1": ".#. ##. .#. .#. ###", "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###", "4": "#.# #.# ### ..# ..#", "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###", "7": "### ..# ..# ..# ..#", "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###", "%": "##..# ##.#. ..#.. .#.## #..##", " ": ". . . . .",
    "!": "# # # . #", ".": ". . . . #", ",": ". . . # #", "'": "# # . . .", ":": ". # . # .",
    "-": ".. .. ## .. ..", "/": "..# ..# .#. #.. #..", "<": "..# .#. #.. .#. ..#",
    ">": "#.. .#. ..# .#. #..", "?": "##. ..# .#. ... .#.", "+": "... .#. ### .#. ...",
    "≈": "##..# ..##. ..... ##..# ..##.",
}  # fmt: skip


def lettering(text: str, scale: int = 1) -> list[str] | None:
    """The pixels of the text, or None if the font lacks one of its signs."""
    bare = unicodedata.normalize("NFKD", text.upper().replace("’", "'").replace("Œ", "OE"))
    signs = [sign for sign in bare if not unicodedata.combining(sign)]
    if not signs or any(sign not in _FONT for sign in signs):
        return None
    rows = [".".join(row) for row in zip(*(_FONT[sign].split() for sign in signs), strict=True)]
    return ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]


def draw_large(canvas: Canvas, x: int, y: int, width: int, text: str, ink: str) -> None:
    """In plain letters if the large ones would not fit."""
    bitmap = lettering(text)
    if bitmap and len(bitmap[0]) <= width:
        canvas.pixels(x, 2 * y + 1, bitmap, ink)
    else:
        canvas.put(x, y + 1, fit(text, width), f"{ink} bold")
