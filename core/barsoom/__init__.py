"""Barsoom: the lunar movement and chase rules of THOAN, with no terminal needed.

Only the names in ``__all__`` are public. Every submodule is internal.
"""

from barsoom.api import Chase, exact_odds, simulate, sweep
from barsoom.base.errors import BarsoomError, IllegalCommandError, InvalidInputError, SaveError
from barsoom.scenario.scenario import Scenario
from barsoom.storage.scenarios import load_scenario

__version__ = "1.0.0"

__all__ = [
    "BarsoomError",
    "Chase",
    "IllegalCommandError",
    "InvalidInputError",
    "SaveError",
    "Scenario",
    "__version__",
    "exact_odds",
    "load_scenario",
    "simulate",
    "sweep",
]
