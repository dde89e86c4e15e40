"""The flat formats: a CSV row for each game, and a FEN for each position."""

from typing import Final

from vcpgn.convert.json_game import to_json
from vcpgn.convert.tags import portable_tags
from vcpgn.convert.traversal import spell_turn
from vcpgn.replay.game import ReplayedGame
from vcpgn.results import BLACK_WINS, DRAW, WHITE_WINS
from vcpgn.rules.fen import write_fen
from vcpgn.rules.spelling import Speller
from vcpgn.spreadsheet import csv_row

_TAG_COLUMNS: Final = (
    *("Event", "Site", "Date", "Round", "White", "Black", "Result"),
    *("WhiteElo", "BlackElo", "ECO", "Opening", "TimeControl", "Termination"),
    *("Variant", "VariantOptions", "FEN"),
)
_WHITE_SCORES: Final = {WHITE_WINS: "1", DRAW: "0.5", BLACK_WINS: "0"}
CSV_HEADER: Final = csv_row(
    [*_TAG_COLUMNS, "white_score", "turns", "ending", "final_fen", "moves", "other_tags"]
)


def write_csv(game: ReplayedGame, speller: Speller) -> str:
    tags = portable_tags(game, speller.language)
    tags["Result"] = game.result
    tags["Variant"] = game.rule_set.variant.name
    tags["VariantOptions"] = game.rule_set.options_text
    cells: list[object] = [tags.pop(name, "") for name in _TAG_COLUMNS]
    turns = [spell_turn(speller, turn, 0, len(turn) - 1) for turn in game.tree.main.turns()]
    cells += [
        _WHITE_SCORES.get(game.result, ""),
        len(turns),
        game.ending.name if game.ending is not None else "",
        write_fen(game.rules, game.final),
        " ".join(turns),
        to_json(tags) if tags else "",
    ]
    return csv_row(cells)


def write_fens(game: ReplayedGame) -> str:
    """The starting position, and the one after each turn of the main line."""
    fens = [write_fen(game.rules, game.start)]
    fens += [write_fen(game.rules, position) for _, position in game.walk()]
    return "\n".join(fens) + "\n"
