"""Turn a step that failed into a finding that explains it."""

from vcpgn.diagnostics import Finding, listed
from vcpgn.replay.advice import why_unreadable
from vcpgn.replay.game import ReplayedGame
from vcpgn.rules.fen import write_fen, write_placement
from vcpgn.rules.generate import turn_is_open
from vcpgn.rules.move import origin_of
from vcpgn.rules.position import Position
from vcpgn.rules.reasons import why_illegal, why_turn_cannot_end
from vcpgn.rules.resolve import resolve
from vcpgn.rules.spelling import speller_for
from vcpgn.rules.suggest import nearest_steps
from vcpgn.squares import BLACK, SIDE_NAMES
from vcpgn.syntax.tree import Step
from vcpgn.written import NULL_MOVE, UNKNOWN


def refused_step(game: ReplayedGame, before: Position, position: Position, step: Step) -> Finding:
    """`before` is the position when the turn began, and `position` the one before this step."""
    rules = game.rules
    word = step.word
    code = "illegal-move"
    moves: list[int] = []
    if word.form == UNKNOWN:
        code, message = "syntax", why_unreadable(game, word.text)
    elif word.form == NULL_MOVE:
        message = "a null move may stand only in a variation, as a whole turn: no player may pass"
    elif moves := resolve(rules, position, word):
        code, message = "ambiguous-move", _why_ambiguous(game, position, word.spelling, moves)
    else:
        message = why_illegal(rules, position, word) + _number_advice(game, before, step)
        moves = nearest_steps(rules, position, word) if turn_is_open(position) else []
    finding = _placed(game, before, position, Finding(code, message, step.start, step.end()))
    finding.suggestions = _spelled(game, position, moves)
    return finding


def unfinished_turn(
    game: ReplayedGame, before: Position, position: Position, first: Step, last: Step
) -> Finding:
    message = why_turn_cannot_end(game.rules, position)
    return _placed(
        game, before, position, Finding("illegal-move", message, first.start, last.end())
    )


def _placed(game: ReplayedGame, before: Position, position: Position, finding: Finding) -> Finding:
    finding.turn = f"turn {before.number} for {SIDE_NAMES[before.side]}"
    finding.fen = write_fen(game.rules, before)
    finding.placement = write_placement(game.rules, position)
    return finding


def _spelled(game: ReplayedGame, position: Position, moves: list[int]) -> list[str]:
    speller = speller_for("san", game.language)
    return [speller.spell_on_board(game.rules, position, move) for move in moves]


def _why_ambiguous(game: ReplayedGame, position: Position, text: str, moves: list[int]) -> str:
    several_pieces = len({origin_of(move) for move in moves}) > 1
    missing = "which piece moves" if several_pieces else "where the push ends, with >"
    fits = listed(_spelled(game, position, moves), "and")
    return f"{text} fits {len(moves)} legal moves, {fits}: say {missing}"


def _number_advice(game: ReplayedGame, position: Position, step: Step) -> str:
    """A move number for the other side usually means a lost move or a wrong FEN."""
    if step.number_start < 0 or game.rules.numbers_each_turn:
        return ""
    if step.ellipsis == (position.side == BLACK) and step.number == position.number:
        return ""
    written = f"{SIDE_NAMES[step.ellipsis]}'s move {step.number}"
    actual = f"{SIDE_NAMES[position.side]}'s move {position.number}"
    return f" (it is numbered as {written}, but this is {actual})"
