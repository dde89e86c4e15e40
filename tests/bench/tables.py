"""Time a Parquet table of turns against a python-chess loop that collects the same columns.

python tests/bench/tables.py games.pgn
"""

import sys
import tempfile
from pathlib import Path

from benchmark import VCPGN, measure, repeated, report

PYTHON_CHESS = """import chess.pgn, pyarrow, pyarrow.parquet, sys
names = "game turn number side san uci fen clock spent eval mate depth nags comment".split()
rows = []
with open(sys.argv[1], encoding="latin-1") as file:
    for count, game in enumerate(iter(lambda: chess.pgn.read_game(file), None), 1):
        board = game.board()
        for turn, node in enumerate(game.mainline(), 1):
            place = count, turn, board.fullmove_number, chess.COLOR_NAMES[board.turn]
            san = board.san_and_push(node.move)
            score = node.eval() and node.eval().white()
            rows.append((
                *place, san, node.move.uci(), board.fen(en_passant="fen"), node.clock(), node.emt(),
                score and score.score(), score and score.mate(), node.eval_depth(),
                sorted(node.nags), getattr(node, "comments", None) or vars(node).get("comment"),
            ))
pyarrow.parquet.write_table(pyarrow.table(dict(zip(names, zip(*rows)))), sys.argv[2])"""
COPIES = 10


def main(path):
    with tempfile.TemporaryDirectory() as name:
        out = Path(name, "turns.parquet")
        convert = [VCPGN, "convert", "--rows", "turns", "-o", out]
        commands = {
            "convert --rows turns": [*convert, path],
            "the same with --jobs 1": [*convert, "--jobs", 1, path],
        }
        baselines = dict.fromkeys(commands, "python-chess")
        results = measure(commands, 3)
        slow = {
            f"{COPIES} times as much": [*convert, repeated(path, COPIES, Path(name))],
            "python-chess": [sys.executable, "-c", PYTHON_CHESS, path, out],
        }
        report(path.name, results | measure(slow, 1), baselines)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
