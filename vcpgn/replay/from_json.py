"""Replay a game given as JSON, and confirm what it says about its own moves."""

from vcpgn.languages import ENGLISH
from vcpgn.replay.game import ReplayedGame
from vcpgn.replay.options import ReadOptions
from vcpgn.replay.pipeline import replay_tree
from vcpgn.replay.setup import set_up
from vcpgn.rules.fen import write_fen
from vcpgn.rules.spelling import UCI
from vcpgn.syntax.json_tree import JsonGame
from vcpgn.syntax.lexicon import lexicon_for
from vcpgn.syntax.tree import Tree


def replay_json(tree: Tree, options: ReadOptions) -> ReplayedGame | None:
    source = JsonGame(tree)
    game = set_up(tree, options, ENGLISH) if source.read_header() else None
    if game is None:
        return None
    source.read_moves(lexicon_for(ENGLISH, game.rules.extra_letters), game.rules.multi_move)
    replay_tree(game, options, True)
    if game.playable:
        game.playable = _claims_hold(source, game)
    return game


def _claims_hold(source: JsonGame, game: ReplayedGame) -> bool:
    for steps, claimed, start in source.claimed_uci:
        actual = ",".join(UCI.spell(step.move, "") for step in steps)
        if claimed != actual:
            message = f'"uci" disagrees with "san", which is {actual}; mend one or remove it'
            game.tree.report("bad-json", message, start, start + len(claimed))
            return False
    if source.claimed_fen is not None:
        claimed, start = source.claimed_fen
        actual = write_fen(game.rules, game.final)
        if claimed != actual:
            message = (
                f'"final_fen" disagrees with the turns, which lead to {actual}; mend or remove it'
            )
            game.tree.report("bad-json", message, start, start + len(claimed) + 2)
            return False
    return True
