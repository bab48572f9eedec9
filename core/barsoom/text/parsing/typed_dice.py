"""Real dice, typed as one string."""

from barsoom.base.errors import InvalidInputError
from barsoom.base.message import say
from barsoom.base.reading import quote
from barsoom.rules.dice import MAX_DICE, SIDES, Dice

# AZERTY's top row gives these without Shift. On a Mac and in Belgium, 6 and 8 are the last two.
AZERTY_DIGITS = "&é\"'(-è_çà§!"
# Its + shares a key with =.
_AZERTY = str.maketrans(AZERTY_DIGITS + "=", "123456789068+")
_SEPARATORS = " ,\t\xa0"


def as_digits(text: str) -> str:
    return text.translate(_AZERTY)


def looks_like_dice(text: str) -> bool:
    digits = as_digits(text).strip(_SEPARATORS)
    return bool(digits) and all(each in "0123456789+" + _SEPARATORS for each in digits)


def read_dice(text: str) -> Dice:
    """``6+4351`` is four dice, the first of which was rolled again for a 4."""
    dice: list[int] = []
    adds = False
    for each in as_digits(text[: 20 * MAX_DICE]):
        if each in _SEPARATORS:
            continue
        if each == "+":
            if adds or not dice or dice[-1] % SIDES:
                raise InvalidInputError(say("A + follows a 6 that was rolled again, as in 6+4."))
            adds = True
        elif each in "123456":
            dice.append(int(each) + (dice.pop() if adds else 0))
            adds = False
        else:
            raise InvalidInputError(say("A die shows 1 to 6, not {face}.", face=quote(each)))
    return tuple(dice)
