"""A rating is a rung on a ladder, never a float. Its value is both dice and target."""

import re
from collections.abc import Mapping

from barsoom.base.errors import InvalidInputError
from barsoom.base.message import say
from barsoom.base.reading import quote

Rating = str
Ladder = Mapping[Rating, int]

LADDER: Ladder = {"3.1": 1, "3.2": 2, "3.3": 3, "3.4": 4, "3.5": 5, "3.6": 6, "3.6*": 9, "4.1": 12}


def spell_rating(value: object) -> Rating:
    """``3,6 *`` and the like, in the ladder's spelling."""
    return re.sub(r"\s", "", str(value)).replace(",", ".")


def read_rating(value: object, ladder: Ladder) -> Rating:
    if (rating := spell_rating(value)) in ladder:
        return rating
    raise InvalidInputError(
        say(
            "“{value}” is not a rating. Use one of: {ratings}.",
            value=quote(value),
            ratings=list(ladder),
        )
    )


def rung_above(rating: Rating, ladder: Ladder) -> Rating:
    """One rung up; the top stays the top."""
    higher = (rung for rung, value in ladder.items() if value > ladder[rating])
    return min(higher, key=ladder.__getitem__, default=rating)
