"""The five tactics, and what they do to a pool of pace dice."""

from collections.abc import Mapping
from typing import Literal, get_args

from barsoom.base.message import Message, say
from barsoom.base.reading import Vocabulary

Tactic = Literal["push", "help", "hinder", "hide", "stand"]
# "none" is a choice too: it keeps the gait best from choosing a tactic.
Declared = Tactic | Literal["none"]

TACTICS: tuple[Tactic, ...] = get_args(Tactic)
AIMED: tuple[Tactic, ...] = ("help", "hinder")
TACTIC_WORDS = Vocabulary[Declared](
    {
        "push": "pousser forcer",
        "help": "aider aide",
        "hinder": "gêner gêne",
        "hide": "se_cacher cacher",
        "stand": "faire_face tenir",
        "none": "aucune aucun",
    }
)
TACTIC_NAMES: Mapping[str, Message] = {
    "push": say("push"),
    "help": say("lend a hand"),
    "hinder": say("hinder"),
    "hide": say("hide here"),
    "stand": say("stand"),
    "none": say("no tactic"),
}
# A pursuer this near sees where a quarry hides.
TOO_NEAR_TO_HIDE = 2
