"""A game after replay."""

from collections.abc import Iterator
from typing import final

from vcpgn.languages import Language
from vcpgn.results import UNFINISHED
from vcpgn.rules.features import Ending
from vcpgn.rules.move import ACTION_MASK
from vcpgn.rules.position import Position
from vcpgn.rules.turns import end_turn, play
from vcpgn.syntax.tree import Step, Tree
from vcpgn.variants import RuleSet


@final
class ReplayedGame:
    """A game whose rules and starting position are known. Its faults are in `tree.findings`."""

    def __init__(self, tree: Tree, rule_set: RuleSet, start: Position, language: Language) -> None:
        self.tree = tree
        self.rule_set = rule_set
        self.rules = rule_set.rules
        self.language = language
        # May be shared with other games: copy it before playing.
        self.start = start
        # The rest means something only if `playable`: every move of every line was replayed,
        # although the result may be wrong.
        self.playable = False
        self.final = start
        self.ending: Ending | None = None
        # The marker's result or, if that is not a finished one, the tag's.
        self.result = UNFINISHED

    def turn_count(self) -> int:
        return self.final.turn_index() - self.start.turn_index()

    def walk(self) -> Iterator[tuple[list[Step], Position]]:
        """Each replayed turn of the main line, with the position after it.

        It is one position that changes as the walk goes on, so copy it to keep it.
        """
        position = self.start.copy()
        for turn in self.tree.main.turns()[: self.turn_count()]:
            for step in turn:
                play(self.rules, position, step.move & ACTION_MASK)
            end_turn(self.rules, position)
            yield turn, position
