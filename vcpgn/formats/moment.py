"""Describe a moment of a game, and draw it for the terminal."""

from vcpgn.base.text import printable
from vcpgn.formats.board_text import draw_board
from vcpgn.game.moment import Moment
from vcpgn.game.played import PlayedGame
from vcpgn.rules.fen import write_fen, write_placement
from vcpgn.rules.spelling import speller_for
from vcpgn.rules.squares import SIDE_NAMES, WHITE
from vcpgn.rules.strokes import arrows_of
from vcpgn.rules.turns import ending_of


def caption(game: PlayedGame, moment: Moment) -> list[str]:
    """Who plays under which rules, and what has just happened."""
    names = [game.parsed.values.get(side, "?").strip() or "?" for side in SIDE_NAMES]
    rules = game.rule_set.label
    heading = rules if names == ["?", "?"] else f"{names[0][:60]} – {names[1][:60]} ({rules})"
    position = moment.position
    ending = ending_of(game.rules, position)
    state = f"{SIDE_NAMES[position.side]} to move" if ending is None else ending.description
    remarks = [line for mechanic in game.rules.mechanics for line in mechanic.remarks(position)]
    if not moment.steps:
        return [heading, f"At the start, {state}", *remarks]
    before = moment.steps[0][0]
    number = f"{before.number}{'.' if before.side == WHITE else '...'}"
    turn = ",".join(speller_for(game.rules).spell(move) for _, move in moment.steps)
    return [heading, f"After {number} {turn}: {state}", *remarks]


def moment_text(game: PlayedGame, moment: Moment, colour: bool, flipped: bool) -> str:
    arrows = [arrow for _, move in moment.steps for arrow in arrows_of(game.rules, move)]
    touched = {square for arrow in arrows if arrow.kind != "rook" for square in arrow.squares}
    board = draw_board(write_placement(game.rules, moment.position), colour, touched, flipped)
    heading = [printable(line) for line in caption(game, moment)]
    return "\n".join([*heading, "", *board, "", write_fen(game.rules, moment.position)]) + "\n"
