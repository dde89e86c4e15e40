"""Take the text of one game through its tags, its moves and its result."""

from vcpgn.diagnostics import ERROR, Finding, RecordError
from vcpgn.replay.advice import language_advice, spacing_advice, variant_advice
from vcpgn.replay.game import ReplayedGame
from vcpgn.replay.lines import replay_lines
from vcpgn.replay.options import ReadOptions
from vcpgn.replay.setup import names_variant, set_up
from vcpgn.results import UNFINISHED, is_finished
from vcpgn.rules.fen import write_fen
from vcpgn.rules.turns import ending_of
from vcpgn.syntax.header import read_header
from vcpgn.syntax.lexicon import lexicon_for
from vcpgn.syntax.scanner import read_movetext
from vcpgn.syntax.shapes import read_result
from vcpgn.syntax.tree import Tree


def replay_pgn(tree: Tree, options: ReadOptions, described: bool) -> ReplayedGame | None:
    """Fill in a tree from its text. Returns None if the tags leave nothing to replay."""
    start = read_header(tree)
    game = set_up(tree, options) if start >= 0 else None
    if game is not None:
        read_movetext(tree, start, lexicon_for(game.language, game.rules.extra_letters))
        replay_tree(game, options, described)
    return game


def replay_moves(fen: str, moves: str, options: ReadOptions) -> ReplayedGame:
    """Replay bare movetext from a FEN, or from the start. Raises RecordError for a bad set-up."""
    tree = Tree(moves)
    tree.values["FEN"] = fen
    game = set_up(tree, options)
    if game is None:
        raise RecordError(tree.findings[0].code, tree.findings[0].message)
    read_movetext(tree, 0, lexicon_for(game.language, game.rules.extra_letters))
    replay_tree(game, options, True)
    return game


def replay_tree(game: ReplayedGame, options: ReadOptions, described: bool) -> None:
    tree = game.tree
    failures = replay_lines(game, described)
    broken = [
        each for each in tree.findings if each.severity == ERROR and each.code != "result-mismatch"
    ]
    if broken:
        # Past a fault in the structure, the moves may not mean what they seem to.
        failures = [each for each in failures if each.start < broken[0].start]
    if failures:
        _add_advice(game, options, min(failures, key=lambda each: each.start))
        tree.findings += failures
    elif not broken:
        game.playable = True
        _check_result(game)


def _add_advice(game: ReplayedGame, options: ReadOptions, first: Finding) -> None:
    first.message += spacing_advice(game) or language_advice(game)
    if not (names_variant(game.tree) or options.variant):
        first.message += variant_advice(game)


def _check_result(game: ReplayedGame) -> None:
    tree = game.tree
    marker = tree.marker
    tagged = read_result(tree.values.get("Result", ""))
    game.result = marker if is_finished(marker) else tagged or UNFINISHED
    ending = game.ending = ending_of(game.rules, game.final)
    start, end = tree.marker_start, tree.marker_end
    if is_finished(tagged) and tagged != game.result:
        message = f"the Result tag says {tagged}, but the moves end with {marker}"
        if ending is not None:
            message += f"; {ending.description}, so it is {ending.result}"
        tree.report("result-mismatch", message, start, end)
    if ending is not None and is_finished(game.result) and game.result != ending.result:
        tag = tree.tag("Result")
        if tag is not None and not is_finished(marker):
            start, end = tag.start, tag.end
        message = f"the result is given as {game.result}, but {ending.description}"
        finding = Finding("wrong-result", f"{message}, so it must be {ending.result}", start, end)
        finding.fen = write_fen(game.rules, game.final)
        finding.placement = finding.fen.partition(" ")[0]
        tree.findings.append(finding)
