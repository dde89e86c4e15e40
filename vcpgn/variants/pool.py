"""Pool Chess, by greaMake: pieces push one another, and are captured by falling into a pocket."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from vcpgn.diagnostics import listed
from vcpgn.results import WINS
from vcpgn.rules.core import Rules
from vcpgn.rules.features import Ending, Tally, Variant, Zone
from vcpgn.rules.generate import regular_moves
from vcpgn.rules.move import follow_of, origin_of, pushed_of, target_of, with_push
from vcpgn.rules.position import Position
from vcpgn.rules.turns import CHECKMATES
from vcpgn.squares import (
    BISHOP,
    BLACK,
    EMPTY,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    RANK_STEP,
    ROOK,
    SIDE_NAMES,
    WHITE,
    file_of,
    kind_of,
    piece_of,
    rank_of,
    square_at,
    square_name,
)
from vcpgn.written import Written

# By the side whose king is gone.
_POCKETED: Final = [
    Ending("king pocketed", WINS[1 - side], f"{SIDE_NAMES[side]}'s king has been pocketed")
    for side in (WHITE, BLACK)
]


def _sign(number: i64) -> i64:
    return 1 if number > 0 else -1 if number < 0 else 0


def _push_steps(board: list[int], origin: i64, target: i64) -> list[int]:
    """The directions in which the piece on `origin` can push, as differences of squares."""
    sideways = _sign(file_of(target) - file_of(origin))
    onward = _sign(rank_of(target) - rank_of(origin)) * RANK_STEP
    return [sideways, onward] if kind_of(board[origin]) == KNIGHT else [sideways + onward]


def _has_topspin(piece: i64) -> bool:
    kind = kind_of(piece)
    return kind == QUEEN or kind == ROOK or kind == BISHOP


@mypyc_attr(allow_interpreted_subclasses=True)
class Pool(Rules):
    def __init__(self) -> None:
        super().__init__()
        self.has_pushes = True
        self.has_en_passant = False
        self.threats_bind = False
        self.threats_are_local = False

    def _run(self, board: list[int], target: i64, step: i64) -> list[int]:
        """Where the piece on `target` can be pushed: the empty squares, then any pocket."""
        stops: list[int] = []
        square = target + step
        while not board[square]:
            stops.append(square)
            if not self.geometry.on_board[square]:
                break
            square += step
        return stops

    def _is_pocket(self, square: i64) -> bool:
        return not self.geometry.on_board[square]

    def add_choices(self, position: Position, move: i64, found: list[int]) -> None:
        board = position.board
        if not board[target_of(move)]:
            found.append(move)
            return
        topspin = _has_topspin(board[origin_of(move)])
        for step in _push_steps(board, origin_of(move), target_of(move)):
            stops = self._run(board, target_of(move), step)
            for index, pushed in enumerate(stops):
                found.append(with_push(move, pushed, 0))
                for follow in stops[: index if topspin else 0]:
                    found.append(with_push(move, pushed, follow))

    def add_fitting(self, position: Position, move: i64, word: Written, found: list[int]) -> None:
        board = position.board
        if not board[target_of(move)]:
            if not word.pushed:
                found.append(move)
            return
        if word.follow and not _has_topspin(board[origin_of(move)]):
            return
        for step in _push_steps(board, origin_of(move), target_of(move)):
            follow_is_passed = not word.follow
            for pushed in self._run(board, target_of(move), step):
                if word.pushed:
                    fits = pushed == word.pushed and follow_is_passed
                else:
                    fits = not word.capture or self._is_pocket(pushed)
                if fits:
                    found.append(with_push(move, pushed, word.follow))
                follow_is_passed = follow_is_passed or pushed == word.follow

    def attacker(self, position: Position, square: i64, side: i64) -> i64:
        """A king is in check only if it could be pushed all the way into a pocket."""
        board = position.board
        for line in self.movements[side].lines[square]:
            striker = line.striker(board)
            if striker:
                for step in _push_steps(board, striker, square):
                    stops = self._run(board, square, step)
                    if stops and self._is_pocket(stops[-1]):
                        return striker
        return 0

    def apply(self, position: Position, move: i64) -> None:
        pushed = pushed_of(move)
        if not pushed:
            super().apply(position, move)
            return
        board = position.board
        target = target_of(move)
        struck: i64 = board[target]
        pocketed = self._is_pocket(pushed)
        position.forfeit_castling(target)
        board[target] = EMPTY
        super().apply(position, move)
        if follow_of(move):
            board[follow_of(move)] = board[target]
            board[target] = EMPTY
        if pocketed:
            position.resets_clock = True
        else:
            board[pushed] = struck
        if kind_of(struck) == KING:
            position.kings[1 - position.side] = 0 if pocketed else pushed
            position.over = pocketed

    def special_ending(self, position: Position) -> Ending | None:
        side = position.side
        if position.over:
            return _POCKETED[1 - side if position.kings[side] else side]
        if not position.check:
            return None
        for move in regular_moves(self, position, False):
            after = position.copy()
            self.apply(after, move)
            if after.over or not self.attacker(after, after.kings[side], 1 - side):
                return None
        return CHECKMATES[side]

    def placement_faults(self, position: Position) -> list[str]:
        """Pawns can be pushed to any rank, and a finished game lacks a king."""
        kings = [position.board.count(piece_of(KING, side)) for side in (WHITE, BLACK)]
        if max(kings) == 1:
            return []
        return ["each side must have one king, or one side none if it has been pocketed"]

    def read_extra_field(self, position: Position, field: str) -> list[str]:
        position.over = 0 in position.kings
        return super().read_extra_field(position, field)

    def why_unreachable(self, position: Position, origin: i64, target: i64) -> str:
        last_rank = self.geometry.height if position.side == WHITE else 1
        if kind_of(position.board[origin]) == PAWN and rank_of(origin) == last_rank:
            pawn = self.piece_on(position, origin)
            return f"{pawn} was pushed on to its last rank, where it stays a pawn and has no move"
        return ""

    def why_unfitting(self, position: Position, origin: i64, word: Written) -> str:
        board = position.board
        target = word.target
        mover = self.piece_on(position, origin)
        if not board[target]:
            return f"{mover} has nothing to push on {square_name(target)}" if word.pushed else ""
        if word.follow and not _has_topspin(board[origin]):
            name = self.piece_name(kind_of(board[origin]))
            return (
                f"a {name} has no topspin: it stops on the collision square, {square_name(target)}"
            )
        struck = self.piece_on(position, target)
        cause = self._why_not_pushed(position, origin, word)
        if cause:
            verb = "pocket" if word.capture and self._run_is_open(board, origin, target) else "push"
            return f"{mover} cannot {verb} {struck}: {cause}"
        return (
            f"topspin cannot carry {mover} to {square_name(word.follow)}: it must stop between "
            f"the collision on {square_name(target)} and {square_name(word.pushed)}"
        )

    def _run_is_open(self, board: list[int], origin: i64, target: i64) -> bool:
        return any(not board[target + step] for step in _push_steps(board, origin, target))

    def _why_not_pushed(self, position: Position, origin: i64, word: Written) -> str:
        board = position.board
        target = word.target
        if word.pushed == target:
            return "a push goes at least one square"
        steps = _push_steps(board, origin, target)
        lines = [self._run([EMPTY] * len(board), target, step) for step in steps]
        wanted = [line for line in lines if word.pushed in line or not word.pushed]
        if not wanted:
            ends = listed([square_name(line[-1]) for line in lines])
            how = (
                "a knight pushes along one of the two straight directions of its leap"
                if len(lines) > 1
                else "a push goes on in the mover's direction"
            )
            return f"{how}, here towards {ends}, which does not lead to {square_name(word.pushed)}"
        kind = kind_of(board[target])
        pronoun = "her" if kind == QUEEN else "him" if kind == KING else "it"
        blocked = []
        for line in wanted:
            travel = line[: line.index(word.pushed) + 1] if word.pushed else line
            blocked += [square for square in travel if board[square]][:1]
        if not blocked:
            return ""
        names = listed([square_name(square) for square in blocked], "and")
        return f"{names}, behind {pronoun}, {'is' if len(blocked) == 1 else 'are'} occupied"

    def count_step(self, position: Position, move: i64, tally: Tally) -> None:
        pushed = pushed_of(move)
        if not pushed:
            return
        target = target_of(move)
        piece = self.piece_name(kind_of(position.board[origin_of(move)]))
        files = abs(file_of(pushed) - file_of(target))
        squares = max(files, abs(rank_of(pushed) - rank_of(target)))
        tally.add("pushes", distance=str(squares), piece=piece)
        if self._is_pocket(pushed):
            lost = self.piece_name(kind_of(position.board[target]))
            tally.add("pocketings", pocket=square_name(pushed), piece=piece, piece_pocketed=lost)
        if follow_of(move):
            tally.add("topspins", piece=piece)

    def zones(self) -> list[Zone]:
        ring = [square_at(file, rank) for rank in range(10) for file in range(10)]
        return [Zone(square_name(square), (square,)) for square in ring if self._is_pocket(square)]


VARIANT: Final = Variant(
    name="Pool",
    summary="Pieces push one another into the 36 pockets around the board.",
    inventor="greaMake",
    build=lambda options: Pool(),
    aliases={"Pool Chess": {}},
    syntax=("push",),
    mechanics={"pushes": "Pushes", "pocketings": "Pocketings", "topspins": "Topspins"},
)
