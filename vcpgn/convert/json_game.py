"""One game as one line of JSON. It is put together as text, since `json` would recurse."""

import json
import re
from typing import Final, final

from mypy_extensions import i64

from vcpgn.convert.commands import read_commands
from vcpgn.convert.move_data import move_data
from vcpgn.convert.tags import earlier_values, portable_tags
from vcpgn.convert.traversal import TreeWriter, spell_turn
from vcpgn.languages import ENGLISH
from vcpgn.limits import MAX_CACHED_WORDS
from vcpgn.replay.game import ReplayedGame
from vcpgn.rules.core import Rules
from vcpgn.rules.fen import write_fen
from vcpgn.rules.move import form_of
from vcpgn.rules.spelling import SAN, UCI
from vcpgn.syntax.json_tree import JSON_VERSION
from vcpgn.syntax.tree import Line, Notes, Step
from vcpgn.written import NULL_MOVE

_ENCODE: Final = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
# Legal in JSON, but taken for line breaks by some readers and for commands by terminals.
_RISKY: Final = re.compile("[\x7f-\x9f\u2028\u2029]")
_MOVES: Final[dict[tuple[int, str, str], str]] = {}


def to_json(value: object) -> str:
    text = _ENCODE(value)
    if text.isascii() and "\x7f" not in text:
        return text
    return _RISKY.sub(lambda found: f"\\u{ord(found.group()):04x}", text)


def write_json(game: ReplayedGame) -> str:
    tags = portable_tags(game, ENGLISH)
    writer = _Turns(game.rules)
    parts = writer.parts
    parts.append(f'{{"version":{JSON_VERSION},"tags":{to_json(tags)},')
    earlier = [
        {name: each} for name, values in earlier_values(game, tags).items() for each in values
    ]
    if earlier:
        parts.append(f'"earlier_tags":{to_json(earlier)},')
    parts.append(f'"variant":{to_json(game.rule_set.variant.name)},')
    writer.write_tree(game.tree.main, game.start.turn_index())
    parts.append(f'],"result":"{game.result}"')
    if game.ending is not None:
        parts.append(f',"ending":{to_json(game.ending.name)}')
    parts.append(f',"final_fen":"{write_fen(game.rules, game.final)}"}}')
    return "".join(parts)


@final
class _Turns(TreeWriter):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.parts: list[str] = []

    def open_line(self, line: Line) -> None:
        comments = to_json([each.text() for each in line.comments]) if line.comments else "[]"
        nags = f'"nags":{to_json(line.nags)},' if line.nags else ""
        self.parts.append(f'"comments":{comments},{nags}"turns":[')

    def open_turn(self, steps: list[Step], first: i64, last: i64, turn: i64) -> None:
        san = spell_turn(SAN, steps, first, last)
        uci = spell_turn(UCI, steps, first, last)
        moves = ",".join([self.move(steps[index]) for index in range(first, last + 1)])
        side = "black" if turn & 1 else "white"
        self.parts.append(
            f'{"," if first else ""}{{"number":{(turn >> 1) + 1},"side":"{side}",'
            f'"san":"{san}","uci":"{uci}","moves":[{moves}]'
        )
        notes = steps[last].notes
        if notes is None:
            return
        if notes.nags:
            self.parts.append(f',"nags":{to_json(notes.nags)}')
        if notes.comments:
            comments = [each.text() for each in notes.comments]
            self.parts.append(f',"comments":[{",".join([to_json(each) for each in comments])}]')
            for key, value in read_commands(comments).items():
                self.parts.append(f',"{key}":{value}')

    def move(self, step: Step) -> str:
        if form_of(step.move) == NULL_MOVE:
            return ""
        # One letter may name different pieces in different variants.
        key = (step.move, step.edges, self.rules.start_fen)
        text = _MOVES.get(key)
        if text is None:
            if len(_MOVES) >= MAX_CACHED_WORDS:
                _MOVES.clear()
            text = _MOVES[key] = to_json(move_data(self.rules, step.move, step.edges))
        return text

    def open_variation(self, notes: Notes, index: i64) -> None:
        self.parts.append(",{" if index else ',"variations":[{')
        before = notes.variations[index].comments_before
        if before < len(notes.comments):
            self.parts.append(f'"comments_before":{before},')

    def close_variation(self, line: Line) -> None:
        self.parts.append("]}")

    def close_turn(self, notes: Notes | None) -> None:
        self.parts.append("]}" if notes is not None and notes.variations else "}")
