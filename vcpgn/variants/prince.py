"""Pawn Prince, by Jimmy Chattin: a piece that borrows its neighbours' moves behind a shield."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from vcpgn.diagnostics import listed, quoted
from vcpgn.results import DRAW
from vcpgn.rules.core import Rules
from vcpgn.rules.features import Ending, Option, Tally, Variant
from vcpgn.rules.generate import has_regular_move
from vcpgn.rules.move import EN_PASSANT, form_of, origin_of, target_of
from vcpgn.rules.movement import Gait
from vcpgn.rules.position import Position
from vcpgn.rules.reasons import why_out_of_reach
from vcpgn.squares import (
    BLACK,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    RANK_STEP,
    SIDE_NAMES,
    WHITE,
    file_of,
    forward,
    kind_of,
    piece_of,
    rank_of,
    side_of,
    square_name,
)

PRINCE: Final = 9  # the letter I

# `Position.extra` holds one number, with a bit for each crowned side.
_CROWN_FIELDS: Final = ["-", "w", "b", "wb"]
_LONE_PRINCE: Final = Ending(
    "king and Prince", DRAW, "a side has only its king and one Prince, which is a draw"
)


def _is_crowned(position: Position, side: i64) -> bool:
    return position.extra[0] >> side & 1 == 1


def _lenders(board: list[int], prince: i64) -> list[int]:
    """The squares beside a Prince whose pieces have a move to lend."""
    return [
        square
        for square in (prince - 1, prince + 1)
        if board[square] and kind_of(board[square]) != PRINCE
    ]


def _borrowed_kinds(position: Position, prince: i64) -> list[int]:
    kinds: list[int] = [kind_of(position.board[each]) for each in _lenders(position.board, prince)]
    if _is_crowned(position, side_of(position.board[prince])):
        kinds.append(KING)
    return kinds


def _knight_walks(origin: i64, target: i64) -> list[tuple[int, int]]:
    """The two squares passed on each L-shaped path."""
    files = file_of(target) - file_of(origin)
    ranks = (rank_of(target) - rank_of(origin)) * RANK_STEP
    long_step, short_step = (files // 2, ranks) if abs(files) == 2 else (ranks // 2, files)
    return [
        (origin + long_step, origin + 2 * long_step),
        (origin + short_step, origin + short_step + long_step),
    ]


def _meets_shield(board: list[int], came_from: i64, target: i64) -> bool:
    """Whether a straight move from this square enters a Prince's square from the front."""
    piece: i64 = board[target]
    if kind_of(piece) != PRINCE:
        return False
    return (rank_of(came_from) - rank_of(target)) * forward(side_of(piece)) > 0


def _clear_walks(board: list[int], origin: i64, target: i64) -> list[int]:
    """The last square passed on each L-shaped path that is empty."""
    return [last for first, last in _knight_walks(origin, target) if not board[first] | board[last]]


def _arrives(board: list[int], origin: i64, target: i64, kind: i64) -> bool:
    """Whether a move of this kind gets past the shield and, if borrowed, does not jump."""
    if kind != KNIGHT:
        return not _meets_shield(board, origin, target)
    if kind_of(board[origin]) == KNIGHT:
        return True
    return any(
        not _meets_shield(board, last, target) for last in _clear_walks(board, origin, target)
    )


@mypyc_attr(allow_interpreted_subclasses=True)
class PawnPrince(Rules):
    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(extra_gaits={PRINCE: Gait("Prince", [], [])})
        self.start_fen = "rnbqkbnr/ippppppi/8/8/8/8/IPPPPPPI/RNBQKBNR w KQkq - 0 1 -"
        self.threats_are_local = False
        self.crowns_all = options["crowning"] == "all"

    def targets(self, position: Position, origin: i64) -> list[int]:
        board = position.board
        own_kind = kind_of(board[origin])
        found: list[int] = []
        for kind in _borrowed_kinds(position, origin) if own_kind == PRINCE else [own_kind]:
            for target in self.targets_as(position, origin, kind):
                if target not in found and _arrives(board, origin, target, kind):
                    found.append(target)
        return found

    def _reaches_as(self, position: Position, prince: i64, target: i64, kind: i64) -> bool:
        board = position.board
        if kind == PAWN and not board[target]:
            return target in self.targets_as(position, prince, PAWN)
        for ray in self.movements[side_of(board[prince])].reach[kind][prince].rays:
            for square in ray:
                if square == target:
                    return _arrives(board, prince, target, kind)
                if board[square]:
                    break
        return False

    def _princes_reaching(self, position: Position, side: i64, target: i64) -> list[int]:
        board = position.board
        prince = piece_of(PRINCE, side)
        found: list[int] = []
        for square in self.geometry.squares:
            if board[square] == prince:
                for kind in _borrowed_kinds(position, square):
                    if self._reaches_as(position, square, target, kind):
                        found.append(square)
                        break
        return found

    def origins(self, position: Position, piece: i64, target: i64) -> list[int]:
        if kind_of(piece) == PRINCE:
            return self._princes_reaching(position, side_of(piece), target)
        found = super().origins(position, piece, target)
        if kind_of(position.board[target]) != PRINCE:
            return found
        return [each for each in found if _arrives(position.board, each, target, kind_of(piece))]

    def attacker(self, position: Position, square: i64, side: i64) -> i64:
        striker = super().attacker(position, square, side)
        if striker:
            return striker
        # A borrowed pawn move attacks only an occupied square, and castling asks about empty ones.
        occupant = position.board[square]
        position.board[square] = piece_of(KING, 1 - side)
        princes = self._princes_reaching(position, side, square)
        position.board[square] = occupant
        return princes[0] if princes else 0

    def _crowns_after(self, position: Position, move: i64) -> i64:
        crowns: i64 = position.extra[0]
        if position.board[target_of(move)] == piece_of(QUEEN, 1 - position.side):
            crowns |= self._crowned_by_loss(1 - position.side)
        return crowns

    def _crowned_by_loss(self, side: i64) -> i64:
        return 3 if self.crowns_all else 1 << side

    def permits(self, position: Position, move: i64) -> bool:
        """Capturing a queen can crown a Prince that stands next to one's own king."""
        crowns = position.extra[0]
        position.extra[0] = self._crowns_after(position, move)
        permitted = super().permits(position, move)
        position.extra[0] = crowns
        return permitted

    def apply(self, position: Position, move: i64) -> None:
        captures = position.board[target_of(move)] or form_of(move) == EN_PASSANT
        position.extra[0] = self._crowns_after(position, move)
        super().apply(position, move)
        if captures:
            position.over = self._has_lone_prince(position, 1 - position.side)

    def _has_lone_prince(self, position: Position, side: i64) -> bool:
        princes = 0
        for square in self.geometry.squares:
            piece: i64 = position.board[square]
            if piece and side_of(piece) == side and kind_of(piece) != KING:
                if kind_of(piece) != PRINCE:
                    return False
                princes += 1
        return princes == 1

    def special_ending(self, position: Position) -> Ending | None:
        if not position.over or (position.check and not has_regular_move(self, position)):
            return None
        return _LONE_PRINCE

    def extra_field(self, position: Position) -> str:
        return _CROWN_FIELDS[position.extra[0]]

    def read_extra_field(self, position: Position, field: str) -> list[str]:
        if field and field not in _CROWN_FIELDS:
            return [f"the crowned sides are {quoted(field)}, not {listed(_CROWN_FIELDS)}"]
        position.extra = [_CROWN_FIELDS.index(field or "-")]
        for side in (WHITE, BLACK):
            if not field and piece_of(QUEEN, side) not in position.board:
                position.extra[0] |= self._crowned_by_loss(side)
            position.over = position.over or self._has_lone_prince(position, side)
        return []

    def why_unreachable(self, position: Position, origin: i64, target: i64) -> str:
        own_kind = kind_of(position.board[origin])
        mover = self.piece_on(position, origin)
        kinds = _borrowed_kinds(position, origin) if own_kind == PRINCE else [own_kind]
        for kind in kinds:
            if target not in self.targets_as(position, origin, kind):
                continue
            if kind == KNIGHT and not _clear_walks(position.board, origin, target):
                return (
                    f"{mover} borrows a knight's move but cannot jump, and both L-shaped paths "
                    f"to {square_name(target)} are blocked"
                )
            return (
                f"{mover} cannot take {self.piece_on(position, target)}: that capture enters "
                "from the front, where a Prince is shielded"
            )
        return self._why_not_lent(position, origin, target) if own_kind == PRINCE else ""

    def _why_not_lent(self, position: Position, origin: i64, target: i64) -> str:
        board = position.board
        prince = self.piece_on(position, origin)
        kinds = _borrowed_kinds(position, origin)
        if not kinds:
            if board[origin - 1] or board[origin + 1]:
                return f"{prince} has no neighbour to borrow from: a Prince beside it lends nothing"
            return f"{prince} has no neighbour to borrow from, and no move of its own"
        sources = [
            f"the move of {self.piece_on(position, each)}" for each in _lenders(board, origin)
        ]
        if _is_crowned(position, position.side):
            sources.append("the king's step of its crown")
        start = f"{prince} cannot reach {square_name(target)} with {listed(sources)}"
        if PAWN in kinds and target == position.skipped:
            return f"{start}: a Prince does not borrow en passant"
        causes = [why_out_of_reach(self, position, origin, target, kind) for kind in kinds]
        return f"{start}: {max(causes)[1]}"

    def _lender_of(self, position: Position, prince: i64, target: i64) -> i64:
        """The square of a neighbour that lends this move, or 0 if only the crown gives it."""
        for square in _lenders(position.board, prince):
            if self._reaches_as(position, prince, target, kind_of(position.board[square])):
                return square
        return 0

    def how_it_attacks(self, position: Position, attacker: i64, square: i64) -> str:
        if kind_of(position.board[attacker]) != PRINCE:
            return ""
        trial = position.copy()
        trial.board[square] = piece_of(KING, 1 - side_of(trial.board[attacker]))
        lender = self._lender_of(trial, attacker, square)
        if not lender:
            return "which is crowned"
        return f"which borrows the move of {self.piece_on(trial, lender)}"

    def count_step(self, position: Position, move: i64, tally: Tally) -> None:
        if kind_of(position.board[origin_of(move)]) == PRINCE:
            lender = self._lender_of(position, origin_of(move), target_of(move))
            name = self.piece_name(kind_of(position.board[lender])) if lender else "crown"
            tally.add("prince_moves", lender=name)

    def count_turn(self, before: Position, after: Position, moves: list[int], tally: Tally) -> None:
        for side in (WHITE, BLACK):
            if _is_crowned(after, side) and not _is_crowned(before, side):
                tally.add("crownings", side=SIDE_NAMES[side])
        if self.special_ending(after) is not None:
            tally.add("king_and_prince_draws")


VARIANT: Final = Variant(
    name="Pawn Prince",
    summary="The rooks' pawns are Princes, which borrow their neighbours' moves.",
    inventor="Jimmy Chattin",
    build=PawnPrince,
    aliases={"Prince": {}},
    options=(
        Option("crowning", ("own", "all"), "a queen's capture crowns her own Princes, or all"),
    ),
    mechanics={
        "prince_moves": "Prince moves",
        "crownings": "Crownings",
        "king_and_prince_draws": "King-and-Prince draws",
    },
)
