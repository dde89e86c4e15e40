"""A described move as plain data."""

from vcpgn.rules.core import Rules
from vcpgn.rules.move import (
    CAPTURES,
    EN_PASSANT,
    follow_of,
    form_of,
    mover_of,
    origin_of,
    promotion_of,
    pushed_of,
    struck_of,
    target_of,
)
from vcpgn.squares import square_name
from vcpgn.written import CASTLE_SHORT, PREFIXES, is_castling


def move_data(rules: Rules, move: int, edges: str) -> dict[str, str | bool]:
    """The keys of a move in JSON, without those that do not apply. Not for a null move."""
    form = form_of(move)
    data: dict[str, str | bool] = {
        "piece": rules.piece_name(mover_of(move)).lower(),
        "from": square_name(origin_of(move)),
        "to": square_name(target_of(move)),
    }
    if move & CAPTURES:
        data["captured"] = rules.piece_name(struck_of(move)).lower()
    if promotion_of(move):
        data["promotion"] = rules.piece_name(promotion_of(move)).lower()
    if is_castling(form):
        data["castling"] = "short" if form == CASTLE_SHORT else "long"
    if form == EN_PASSANT:
        data["en_passant"] = True
    if pushed_of(move):
        data["pushed"] = rules.piece_name(struck_of(move)).lower()
        data["pushed_to"] = square_name(pushed_of(move))
        if follow_of(move):
            data["topspin"] = square_name(follow_of(move))
    if edges:
        data["edges"] = edges
    if form in PREFIXES:
        data["preliminary"] = PREFIXES[form].rstrip(":")
    return data
