"""What the odds depend on. Two states with one outlook have the same odds and the same advice."""

import msgspec

from barsoom.chase.state import State
from barsoom.scenario.pawns import essentials


def outlook(state: State) -> bytes:
    pawns = [(essentials(pawn), state.turn(pawn.id)) for pawn in state.pawns.values()]
    records = [
        msgspec.structs.replace(each, first_name="", letter="") for each in state.records.values()
    ]
    where = (state.scenario.start, state.phase, state.round, state.step, state.lanes, state.falls)
    return msgspec.msgpack.encode((state.rules, pawns, records, where))
