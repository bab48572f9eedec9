"""What the odds depend on. Two states with one outlook have the same odds and the same advice."""

import msgspec
from msgspec.structs import replace

from barsoom.chase.state import State
from barsoom.scenario.pawns import essentials


def outlook(state: State) -> bytes:
    # Advice follows from all the rest.
    turns = [replace(state.turn(pawn), advice=None) for pawn in state.pawns]
    pawns = list(map(essentials, state.pawns.values()))
    records = [replace(each, first_name="", letter="") for each in state.records.values()]
    where = (state.scenario.start, state.phase, state.round, state.step, state.lanes, state.falls)
    return msgspec.msgpack.encode((state.rules, pawns, turns, records, where))
