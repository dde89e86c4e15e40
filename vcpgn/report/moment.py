"""Describe a moment of a game, and draw it for the terminal."""

from vcpgn.replay.game import ReplayedGame
from vcpgn.replay.moment import Moment
from vcpgn.report.board_text import draw_board
from vcpgn.report.text import printable
from vcpgn.rules.fen import write_fen, write_placement
from vcpgn.rules.move import follow_of, origin_of, pushed_of, target_of
from vcpgn.rules.spelling import SAN
from vcpgn.rules.turns import ending_of
from vcpgn.squares import SIDE_NAMES, WHITE


def caption(game: ReplayedGame, moment: Moment) -> list[str]:
    """Who plays under which rules, and what has just happened."""
    names = [game.tree.values.get(side, "?").strip() or "?" for side in SIDE_NAMES]
    rules = game.rule_set.label
    heading = rules if names == ["?", "?"] else f"{names[0][:60]} – {names[1][:60]} ({rules})"
    position = moment.position
    ending = ending_of(game.rules, position)
    state = f"{SIDE_NAMES[position.side]} to move" if ending is None else ending.description
    if not moment.steps:
        return [heading, f"At the start, {state}"]
    before = moment.steps[0][0]
    number = f"{before.number}{'.' if before.side == WHITE else '...'}"
    turn = ",".join(SAN.spell(step.move, step.edges) for _, step in moment.steps)
    return [heading, f"After {number} {turn}: {state}"]


def moment_text(game: ReplayedGame, moment: Moment, colour: bool, flipped: bool) -> str:
    parts = (origin_of, target_of, pushed_of, follow_of)
    touched = {part(step.move) for _, step in moment.steps for part in parts}
    board = draw_board(write_placement(game.rules, moment.position), colour, touched, flipped)
    heading = [printable(line) for line in caption(game, moment)]
    return "\n".join([*heading, "", *board, "", write_fen(game.rules, moment.position)]) + "\n"
