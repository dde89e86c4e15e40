"""The flat formats: a CSV row for each game, and a FEN for each position."""

from typing import Final

from vcpgn.base.results import BLACK_WINS, DRAW, WHITE_WINS
from vcpgn.formats.json_game import to_json
from vcpgn.formats.spreadsheet import csv_row
from vcpgn.formats.tags import portable_tags
from vcpgn.game.played import PlayedGame
from vcpgn.game.walk import Walk
from vcpgn.rules.fen import write_fen
from vcpgn.rules.spelling import Speller

_TAG_COLUMNS: Final = (
    *("Event", "Site", "Date", "Round", "White", "Black", "Result"),
    *("WhiteElo", "BlackElo", "ECO", "Opening", "TimeControl", "Termination"),
    *("Variant", "VariantOptions", "FEN"),
)
_WHITE_SCORES: Final = {WHITE_WINS: "1", DRAW: "0.5", BLACK_WINS: "0"}
CSV_HEADER: Final = csv_row(
    [*_TAG_COLUMNS, "white_score", "turns", "ending", "final_fen", "moves", "other_tags"]
)


def write_csv(game: PlayedGame, speller: Speller) -> str:
    tags = portable_tags(game, speller.language)
    tags["Result"] = game.result
    tags["Variant"] = game.rule_set.variant.name
    tags["VariantOptions"] = game.rule_set.options_text
    cells: list[object] = [tags.pop(name, "") for name in _TAG_COLUMNS]
    turns = [game.spell_turn(speller, first) for first in game.parsed.main_turns()]
    cells += [
        _WHITE_SCORES.get(game.result, ""),
        len(turns),
        game.ending.name if game.ending is not None else "",
        write_fen(game.rules, game.final),
        " ".join(turns),
        to_json(tags) if tags else "",
    ]
    return csv_row(cells)


def write_fens(game: PlayedGame) -> str:
    """The starting position, and the one after each turn of the main line."""
    fens = [write_fen(game.rules, game.start)]
    walk = Walk(game)
    while walk.next_turn():
        fens.append(write_fen(game.rules, walk.position))
    return "\n".join(fens) + "\n"
