"""One table of what all the pieces can do between two squares, which spares most route searches.

Most entries are sets, with a bit for each piece. Those of a pair start at PAIR_SIZE times its slot.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from vcpgn.rules.betza import CAPTURE, MOVE
from vcpgn.rules.gait import Gait
from vcpgn.rules.geometry import Geometry

# The pieces that have a route from the origin to the target: at MOVE and CAPTURE for those uses,
# and here for either.
ANYHOW: Final = 3
# Those with such a route that passes other squares.
MAY_BE_CLOSED: Final = 4
# The pieces that have a route to capture on the target which passes the origin.
CROSSING: Final = 0
# A byte each for the squares before and after the origin on all those routes; 0 if they differ.
GATES: Final = 5
PAIR_SIZE: Final = 6


def pair_table(gaits: vec[Gait], geometry: Geometry) -> vec[i64]:
    table = vec[i64]([0] * (PAIR_SIZE * geometry.table_size))
    for piece in range(len(gaits)):
        gait = gaits[piece]
        for origin in geometry.squares if gait.strides else b"":
            for target in gait.targets[origin]:
                _add_routes(table, gait, 1 << piece, origin, geometry.rows[target])
    return table


def _add_routes(table: vec[i64], gait: Gait, bit: i64, origin: i64, row: i64) -> None:
    slot = row + origin
    pair = PAIR_SIZE * slot
    table[pair + ANYHOW] |= bit
    while slot:
        passed = gait.passed_by(slot)
        if len(passed):
            table[pair + MAY_BE_CLOSED] |= bit
        if gait.routes[slot] & MOVE:
            table[pair + MOVE] |= bit
        if gait.routes[slot] & CAPTURE:
            table[pair + CAPTURE] |= bit
            for index in range(len(passed)):
                before = passed[index - 1] if index else origin
                after = passed[index + 1] if index + 1 < len(passed) else i64(0)
                _add_crossing(table, PAIR_SIZE * (row + passed[index]), bit, before | after << 8)
        slot = gait.next_route(slot)


def _add_crossing(table: vec[i64], pair: i64, bit: i64, gates: i64) -> None:
    differences = table[pair + GATES] ^ gates if table[pair + CROSSING] else i64(0)
    if differences & 255:
        gates &= ~255
    if differences >> 8:
        gates &= 255
    table[pair + GATES] = gates
    table[pair + CROSSING] |= bit
