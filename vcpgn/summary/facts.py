"""The few flat facts about one game that the statistics need."""

from typing import Final

from vcpgn.replay.game import ReplayedGame
from vcpgn.results import DRAW, UNFINISHED
from vcpgn.rules.features import Tally
from vcpgn.rules.move import ACTION_MASK, form_of, pushed_of, target_of
from vcpgn.rules.spelling import SAN
from vcpgn.rules.turns import end_turn, play
from vcpgn.selection.tag_values import date_of, rating
from vcpgn.squares import WHITE
from vcpgn.summary.values import MULTI_MOVE_TURNS, Facts
from vcpgn.written import is_preliminary

_OPENING_TURNS: Final = 4
_LONGEST_NAME: Final = 200

# Words of a Termination tag, which some sites write as a sentence, and the ending each means.
_TERMINATIONS: Final = (
    ("abandon", "abandoned"),
    ("adjudicat", "adjudication"),
    ("resign", "resignation"),
    ("agree", "agreement"),
    ("repetition", "repetition"),
    ("stalemate", "stalemate"),
    ("checkmate", "checkmate"),
    ("time", "time forfeit"),
    ("insufficient", "insufficient material"),
    ("50", "fifty moves"),
    ("fifty", "fifty moves"),
    ("infraction", "rules infraction"),
    ("death", "death"),
    ("emergency", "emergency"),
    ("unterminated", "unfinished"),
)


def facts_of(game: ReplayedGame) -> Facts:
    """The game must be playable. Its moves need not be described."""
    tags = game.tree.values
    return Facts(
        game.rule_set.variant.name,
        game.rule_set.options_text,
        game.result,
        game.turn_count(),
        _ending(game),
        date_of(tags)[0],
        (_name(tags, "White"), _name(tags, "Black")),
        (rating(tags.get("WhiteElo", "")), rating(tags.get("BlackElo", ""))),
        " ".join([each for each in (_name(tags, "ECO"), _name(tags, "Opening")) if each])
        or _first_turns(game),
        _squares(game),
        _mechanics(game),
    )


def _name(tags: dict[str, str], name: str) -> str:
    value = tags.get(name, "").strip()
    return "" if value == "?" else value[:_LONGEST_NAME]


def _ending(game: ReplayedGame) -> str:
    if game.ending is not None:
        return game.ending.name
    if game.result == DRAW and game.rules.insufficient_material(game.final):
        return "insufficient material"
    stated = game.tree.values.get("Termination", "").strip().lower()
    if stated and stated != "normal" and stated != "?":
        # What comes before " won" is a player's name, which could hold any of the words.
        stated = stated.rpartition(" won")[2]
        for word, ending in _TERMINATIONS:
            if word in stated:
                return ending
        return "other, as tagged"
    if game.result == UNFINISHED:
        return "unfinished"
    return "draw, cause not given" if game.result == DRAW else "win, cause not given"


def _first_turns(game: ReplayedGame) -> str:
    if game.start.board != game.rule_set.start.board:
        return "(from a set-up)"
    position = game.start.copy()
    turns: list[str] = []
    for turn in game.tree.main.turns()[:_OPENING_TURNS]:
        steps: list[str] = []
        for step in turn:
            steps.append(SAN.spell_on_board(game.rules, position, step.move & ACTION_MASK))
            play(game.rules, position, step.move & ACTION_MASK)
        number = f"{position.number}. " if position.side == WHITE else ""
        turns.append(number + ",".join(steps))
        end_turn(game.rules, position)
    return " ".join(turns) or "(no moves)"


def _squares(game: ReplayedGame) -> bytes:
    """Where each move lands, and where each piece that it pushes off the board falls."""
    steps = game.tree.main.steps
    squares = [target_of(step.move) for step in steps]
    if game.rules.has_pushes:
        pushed = [pushed_of(step.move) for step in steps]
        squares += [each for each in pushed if each and not game.rules.geometry.on_board[each]]
    return bytes(squares)


def _mechanics(game: ReplayedGame) -> dict[tuple[str, str, str], int]:
    rules = game.rules
    if not (game.rule_set.variant.mechanics or rules.multi_move):
        return {}
    tally = Tally()
    position = game.start.copy()
    for turn in game.tree.main.turns():
        before = position.copy()
        moves: list[int] = [step.move & ACTION_MASK for step in turn]
        for move in moves:
            rules.count_step(position, move, tally)
            play(rules, position, move)
        end_turn(rules, position)
        rules.count_turn(before, position, moves, tally)
        regular = len([move for move in moves if not is_preliminary(form_of(move))])
        if regular > 1:
            tally.add(MULTI_MOVE_TURNS, moves=str(regular))
    return tally.counts
