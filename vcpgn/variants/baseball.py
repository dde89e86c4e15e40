"""Baseball Chess 2, by George Duke: fielders earn extra moves, and pawn formations add steps."""

import re
from typing import Final

from mypy_extensions import i64, mypyc_attr

from vcpgn.diagnostics import RecordError, counted, quoted
from vcpgn.rules.castling import rook_target
from vcpgn.rules.core import Rules
from vcpgn.rules.features import Option, Tally, Variant, Zone
from vcpgn.rules.generate import has_regular_move
from vcpgn.rules.geometry import Geometry
from vcpgn.rules.move import form_of, make_move, origin_of, rook_of, target_of
from vcpgn.rules.movement import DIAGONAL, KNIGHT_LEAPS, Gait, Movement, first_striker
from vcpgn.rules.position import Position
from vcpgn.rules.reasons import threat_to, why_no_such_piece
from vcpgn.rules.resolve import starts_as_written, written_kind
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
    forward,
    kind_of,
    piece_of,
    rank_of,
    side_of,
    square_at,
    square_name,
    square_named,
)
from vcpgn.written import (
    PRELIMINARY_BB,
    PRELIMINARY_SO,
    Written,
    has_suffix,
    is_castling,
    is_preliminary,
)

CARDINAL: Final = 3  # the letter C

# The fielders in the order of their starting files. `Position.extra` holds the squares of
# White's eight and then Black's, with 0 for a captured one.
_ROLES: Final = ["LF", "3B", "SS", "Pitcher", "CF", "2B", "1B", "RF"]
_KINDS: Final = [ROOK, KNIGHT, BISHOP, QUEEN, CARDINAL, BISHOP, KNIGHT, ROOK]
# White's nonants, numbered along the ranks from a1-c3.
_NONANTS: Final = [6, 0, 3, 4, 7, 5, 2, 8]
_PITCHER: Final = 3
_CENTRE_FIELDER: Final = 4
_HITS: Final = {2: "Double", 3: "Triple", 4: "Home Run"}

# Pawn formations. In `Position.phase`, the preliminary steps that are still open.
_STRIKEOUT: Final = 1
_WALK: Final = 2
_FROZEN: Final = 4
# Above those bits, the phase holds how many fielders began the turn in their nonants.
_POSTED_SHIFT: Final = 3

_MOVES: Final = {1: "one move", 2: "two moves", 3: "three moves", 4: "four moves"}
_STEP_NAMES: Final = {PRELIMINARY_SO: "Strikeout", PRELIMINARY_BB: "Walk"}


def _nonant_of(square: i64, side: i64) -> i64:
    row = (rank_of(square) - 1) // 3
    return (row if side == WHITE else 2 - row) * 3 + (file_of(square) - 1) // 3


def _is_posted(position: Position, side: i64, role: i64) -> bool:
    square: i64 = position.extra[side * 8 + role]
    return square != 0 and _nonant_of(square, side) == _NONANTS[role]


def _posted(position: Position) -> i64:
    """How many of the mover's fielders stand in their nonants."""
    count: i64 = 0
    for role in range(8):
        if _is_posted(position, position.side, role):
            count += 1
    return count


def _formations(board: list[int], side: i64) -> i64:
    pawn = piece_of(PAWN, side)
    starting_rank = 2 if side == WHITE else 8
    found: i64 = 0
    # A bit for each diagonal, of both slants, that holds at least one pawn or at least two.
    once: i64 = 0
    twice: i64 = 0
    for rank in range(i64(2), 9):
        on_rank: i64 = 0
        for file in range(i64(1), 10):
            if board[square_at(file, rank)] == pawn:
                on_rank += 1
                diagonals = 1 << (file + rank) | 1 << (file - rank + 30)
                if twice & diagonals:
                    found |= _STRIKEOUT
                twice |= once & diagonals
                once |= diagonals
        if on_rank >= 4 and rank != starting_rank:
            found |= _WALK
    return found


def _is_piece(piece: i64) -> bool:
    """As the inventor uses the word: neither a pawn nor a king."""
    return piece != EMPTY and kind_of(piece) != PAWN and kind_of(piece) != KING


def _has_step_shape(side: i64, form: i64, origin: i64, target: i64) -> bool:
    advance = (rank_of(target) - rank_of(origin)) * forward(side)
    if form == PRELIMINARY_BB:
        return advance == 1
    return advance == -1 and abs(file_of(target) - file_of(origin)) <= 1


def _read_mutators(text: str) -> str:
    if text == "none":
        return text
    chosen = set(text.split(","))
    for name in sorted(chosen - set("tuvwxyz")):
        if re.fullmatch(r"[a-s]|([a-f])\1", name):
            message = f"the rules of mutator {name} are not available; only those of t to z are"
        else:
            message = f"{quoted(name)} is not a mutator; join any of t to z by commas, or say none"
        raise RecordError("bad-option", message)
    return ",".join(sorted(chosen))


@mypyc_attr(allow_interpreted_subclasses=True)
class Baseball(Rules):
    def __init__(self, options: dict[str, str]) -> None:
        cardinal = Gait("Cardinal", KNIGHT_LEAPS, DIAGONAL)
        super().__init__(Geometry(9, 9), extra_gaits={CARDINAL: cardinal})
        self.start_fen = "rnbkqcbnr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBKQCBNR w KQkq - 0 1"
        self.promotions.append(CARDINAL)
        self.king_file = 4
        self.multi_move = self.has_preliminary_steps = True
        self.mutators = set(options["mutators"].split(","))
        self.steps_in_play: i64 = (_STRIKEOUT if "x" in self.mutators else 0) | (
            _WALK if "y" in self.mutators else 0
        )
        self.berolina: list[Movement] = []
        if "z" in self.mutators:
            self.threats_are_local = False
            self.double_step_files = [-1, 0, 1]
            for side in (WHITE, BLACK):
                self.berolina.append(Movement(self.geometry, self.gaits, side, (-1, 1), (0,)))

    def _is_berolina(self, position: Position, side: i64) -> bool:
        return len(self.berolina) > 0 and _formations(position.board, side) != 0

    def movement(self, position: Position, side: i64) -> Movement:
        return self.berolina[side] if self._is_berolina(position, side) else self.movements[side]

    def attacker(self, position: Position, square: i64, side: i64) -> i64:
        """Working out the pawns' type is slow, and matters only if one is next to the square."""
        board = position.board
        behind = square - forward(side) * RANK_STEP
        pawn = piece_of(PAWN, side)
        if pawn in (board[behind - 1], board[behind], board[behind + 1]):
            return super().attacker(position, square, side)
        return first_striker(self.movements[side].lines[square], board)

    def begin_turn(self, position: Position) -> None:
        side = position.side
        posted = _posted(position)
        position.allowance = 1
        if posted >= 3:
            if "v" in self.mutators and _is_posted(position, side, _CENTRE_FIELDER):
                position.allowance = 4
            elif "u" in self.mutators and _is_posted(position, side, _PITCHER):
                position.allowance = 3
            elif "t" in self.mutators:
                position.allowance = 2
        position.phase = posted << _POSTED_SHIFT
        if posted == 0 and "w" in self.mutators:
            position.phase |= _FROZEN
        elif self.steps_in_play and not position.check:
            position.phase |= _formations(position.board, side) & self.steps_in_play

    def permits(self, position: Position, move: i64) -> bool:
        if position.phase & _FROZEN and _is_piece(position.board[origin_of(move)]):
            return False
        return super().permits(position, move)

    def apply(self, position: Position, move: i64) -> None:
        form = form_of(move)
        origin = rook_of(move) if is_castling(form) else origin_of(move)
        target = rook_target(move) if is_castling(form) else target_of(move)
        fielders = position.extra
        for role in range(16):
            if fielders[role] == origin:
                fielders[role] = target
            elif fielders[role] == target:
                fielders[role] = 0
        position.phase &= ~_STRIKEOUT if form == PRELIMINARY_SO else ~(_STRIKEOUT | _WALK)
        super().apply(position, move)

    def preliminary_steps(self, position: Position, form: i64, target: i64) -> list[int]:
        return self._steps(position, form, target, False)

    def owes_preliminary_step(self, position: Position) -> bool:
        return len(self._steps(position, PRELIMINARY_SO, 0, True)) > 0

    def _steps(self, position: Position, form: i64, wanted: i64, first_only: bool) -> list[int]:
        found: list[int] = []
        if not position.phase & (_STRIKEOUT if form == PRELIMINARY_SO else _WALK):
            return found
        if form == PRELIMINARY_BB and self.owes_preliminary_step(position):
            return found
        board = position.board
        side = position.side
        advance = forward(side) * (1 if form == PRELIMINARY_BB else -1)
        for origin in self.geometry.squares:
            if not _is_piece(board[origin]) or side_of(board[origin]) != side:
                continue
            rank = rank_of(origin) + advance
            if not 1 <= rank <= 9:
                continue
            for target in range(square_at(1, rank), square_at(10, rank)):
                if wanted and target != wanted:
                    continue
                if not board[target] and _has_step_shape(side, form, origin, target):
                    move = make_move(origin, target, form)
                    if self._is_sound_step(position, move):
                        found.append(move)
                        if first_only:
                            return found
        return found

    def _is_sound_step(self, position: Position, move: i64) -> bool:
        # Only the board need change. A lost castling right cannot matter, since a king that
        # can castle can also step.
        board = position.board
        origin = origin_of(move)
        target = target_of(move)
        board[target], board[origin] = board[origin], EMPTY
        is_sound = (
            not self.attacker(position, position.kings[WHITE], BLACK)
            and not self.attacker(position, position.kings[BLACK], WHITE)
            and has_regular_move(self, position)
        )
        board[origin], board[target] = board[target], EMPTY
        return is_sound

    def extra_field(self, position: Position) -> str:
        names = [square_name(square) if square else "-" for square in position.extra]
        return "".join(names[:8]) + "/" + "".join(names[8:])

    def read_extra_field(self, position: Position, field: str) -> list[str]:
        if not field:
            return self._assign_fielders(position)
        halves = field.replace("-", "--").split("/")
        if [len(half) for half in halves] != [16, 16]:
            return ["the seventh field needs a square or - for each side's eight fielders"]
        faults = []
        for index in range(16):
            side, role = divmod(index, 8)
            name = halves[side][role * 2 : role * 2 + 2]
            square = square_named(name)
            if name != "--" and position.board[square] != piece_of(_KINDS[role], side):
                fielder = f"{SIDE_NAMES[side]}'s {_ROLES[role]}"
                kind = self.piece_name(_KINDS[role])
                faults.append(f"{fielder} is given as {quoted(name)}, where it has no {kind}")
            elif square and square in position.extra:
                faults.append(f"two fielders are given on {name}")
            position.extra.append(square)
        return faults

    def _assign_fielders(self, position: Position) -> list[str]:
        position.extra = [0] * 16
        by_file = sorted(self.geometry.squares, key=file_of)
        for side in (WHITE, BLACK):
            for kind in _KINDS[:5]:
                roles = [role for role in range(8) if _KINDS[role] == kind]
                squares = [each for each in by_file if position.board[each] == piece_of(kind, side)]
                if len(squares) > len(roles):
                    has = f"{SIDE_NAMES[side]} has {counted(len(squares), self.piece_name(kind))}"
                    return [f"{has}, so a seventh field must say which pieces are the fielders"]
                if len(squares) == 1 and file_of(squares[0]) > 5:
                    roles.reverse()
                for role, square in zip(roles, squares, strict=False):
                    position.extra[side * 8 + role] = square
        return []

    def why_not_now(self, position: Position, word: Written) -> str:
        side = SIDE_NAMES[position.side]
        if word.form != PRELIMINARY_SO and self.owes_preliminary_step(position):
            return (
                f"{side} has a Strikeout (three pawns on one diagonal), so the turn must begin "
                "with a piece stepping one square back, as in SO:Nc3-c2"
            )
        if is_preliminary(word.form):
            return self._why_step_is_closed(position, word.form) or self._why_bad_step(
                position, word
            )
        moves_piece = not is_castling(word.form) and written_kind(position, word) not in (
            PAWN,
            KING,
        )
        if position.phase & _FROZEN and moves_piece:
            return (
                f"{side} began the turn with no fielder in its nonant, so it is frozen "
                "and may move only pawns and king"
            )
        return ""

    def _why_step_is_closed(self, position: Position, form: i64) -> str:
        strikeout = form == PRELIMINARY_SO
        formation = _STRIKEOUT if strikeout else _WALK
        side = SIDE_NAMES[position.side]
        name = _STEP_NAMES[form]
        if position.phase & formation:
            return ""
        if not self.steps_in_play & formation:
            return (
                f"a {name}'s step needs mutator {'x' if strikeout else 'y'}, which is not in play"
            )
        if position.moves_made:
            return f"a {name}'s step comes before the regular moves, not after one"
        if not _formations(position.board, position.side) & formation:
            needs = "three pawns on one diagonal" if strikeout else "four pawns on one rank"
            return f"{side} has no {name}: that takes {needs}" + (
                "" if strikeout else " other than their starting rank"
            )
        if position.check or position.phase & _FROZEN:
            state = "in check" if position.check else "frozen"
            return f"{side} began the turn {state}, and so takes no preliminary step"
        return "a turn has at most one step of each kind, and the Strikeout's comes first"

    def _why_bad_step(self, position: Position, word: Written) -> str:
        board = position.board
        side = position.side
        target = word.target
        kind = written_kind(position, word)
        step = f"a {_STEP_NAMES[word.form]}'s step"
        origins = [
            square
            for square in self.geometry.squares
            if board[square] == piece_of(kind, side) and starts_as_written(word, kind, square)
        ]
        if not origins:
            return why_no_such_piece(self, position, word)
        if kind in (PAWN, KING):
            return f"{step} is taken by a piece, never by a pawn or the king"
        origins = [each for each in origins if _has_step_shape(side, word.form, each, target)]
        if not origins or has_suffix(word) or not self.geometry.on_board[target]:
            if word.form == PRELIMINARY_SO:
                return f"{step} goes one square backwards, straight or diagonally"
            return f"{step} goes to a square of the next rank forward"
        if board[target]:
            return f"{step} needs an empty square, and {self.piece_on(position, target)} is there"
        after = position.copy()
        self.apply(after, make_move(origins[0], target, word.form))
        for owner in (side, 1 - side):
            threat = threat_to(self, after, after.kings[owner], owner)
            if threat:
                exposed = f"{SIDE_NAMES[owner]}'s would be attacked by {threat}"
                return f"{step} may leave neither king in check, and {exposed}"
        return f"{step} must leave a legal regular move, and this one leaves none"

    def why_turn_is_full(self, position: Position) -> str:
        moves = _MOVES[position.allowance]
        if position.allowance > 1:
            return f"a {_HITS[position.allowance]} allows {moves}, and they have been made"
        if not self.mutators & set("tuv"):
            return f"none of the mutators t, u and v is in play, so the turn has {moves}"
        posted = position.phase >> _POSTED_SHIFT
        if posted >= 3:
            return (
                "the Double (t) is not in play and no higher hit in play has its fielder in "
                f"place, so the turn has {moves}"
            )
        fielders = [
            "no fielder is in its nonant",
            "only one fielder is in its nonant",
            "only two fielders are in their nonants",
        ][posted]
        return f"{fielders}, so the turn has {moves}; a hit needs three when the turn begins"

    def why_unreachable(self, position: Position, origin: i64, target: i64) -> str:
        if kind_of(position.board[origin]) != PAWN or not self.berolina:
            return ""
        side = position.side
        berolina = self._is_berolina(position, side)
        other = self.movements[side] if berolina else self.berolina[side]
        if position.board[target]:
            if origin not in other.pawn_capture_sources[target]:
                return ""
        elif not any(target in ray for ray in other.pawn_steps[origin]):
            return ""
        start = f"{self.piece_on(position, origin)} cannot reach {square_name(target)}"
        if berolina:
            return (
                f"{start}: while {SIDE_NAMES[side]} has a Strikeout or a Walk its pawns are "
                "Berolina pawns, which move diagonally and capture straight ahead"
            )
        return (
            f"{start}: with no Strikeout or Walk, {SIDE_NAMES[side]}'s pawns are ordinary ones, "
            "which move straight ahead and capture diagonally"
        )

    def how_it_attacks(self, position: Position, attacker: i64, square: i64) -> str:
        piece: i64 = position.board[attacker]
        if kind_of(piece) == PAWN and self._is_berolina(position, side_of(piece)):
            return "a Berolina pawn, which captures straight ahead"
        return ""

    def count_turn(self, before: Position, after: Position, moves: list[int], tally: Tally) -> None:
        forms = [form_of(move) for move in moves]
        regular = len([form for form in forms if not is_preliminary(form)])
        if before.allowance > 1:
            tally.add("hits_earned", hit=_HITS[before.allowance])
            if regular == before.allowance:
                tally.add("hits_used", hit=_HITS[before.allowance])
        formations = _formations(before.board, before.side)
        for mechanic, applies in (
            ("strikeout_turns", formations & _STRIKEOUT != 0),
            ("strikeout_steps", PRELIMINARY_SO in forms),
            ("walk_turns", formations & _WALK != 0),
            ("walk_steps", PRELIMINARY_BB in forms),
            ("frozen_turns", before.phase & _FROZEN != 0),
        ):
            if applies:
                tally.add(mechanic)

    def zones(self) -> list[Zone]:
        """The nonants, labelled with White's fielders and then Black's where they differ."""
        zones = []
        for nonant in range(9):
            squares = [each for each in self.geometry.squares if _nonant_of(each, WHITE) == nonant]
            numbers = (nonant, _nonant_of(squares[0], BLACK))
            roles = [
                _ROLES[_NONANTS.index(each)] if each in _NONANTS else "Catcher" for each in numbers
            ]
            zones.append(Zone(" / ".join(dict.fromkeys(roles)), tuple(squares)))
        return zones


VARIANT: Final = Variant(
    name="Baseball",
    summary="On 9×9 squares, fielders in their nonants earn several moves a turn.",
    inventor="George Duke",
    build=Baseball,
    aliases={"Baseball Chess": {}, "Baseball Chess 2": {}},
    options=(
        Option(
            "mutators",
            ("t,u,v,w", "none"),
            "any of t (Double), u (Triple), v (Home Run), w (frozen), x (Strikeout's step), "
            "y (Walk's step) and z (Berolina pawns), joined by commas",
            _read_mutators,
        ),
    ),
    syntax=("multi-move", "preliminary-step"),
    mechanics={
        "hits_earned": "Hits earned",
        "hits_used": "Hits used in full",
        "strikeout_turns": "Turns with a Strikeout",
        "strikeout_steps": "Strikeout steps",
        "walk_turns": "Turns with a Walk",
        "walk_steps": "Walk steps",
        "frozen_turns": "Frozen turns",
    },
)
