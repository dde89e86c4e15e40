"""The rules of chess as a set of hooks, which a variant overrides where it differs.

A `Rules` object holds no state of a game. The loops that call the hooks are in `generate`,
`resolve`, `turns`, `fen` and `reasons`.
"""

from mypy_extensions import i64, mypyc_attr

from vcpgn.rules.castling import place_castled
from vcpgn.rules.features import Ending, Tally, Zone
from vcpgn.rules.geometry import Geometry
from vcpgn.rules.move import (
    DOUBLE_STEP,
    EN_PASSANT,
    form_of,
    make_move,
    origin_of,
    promotion_of,
    target_of,
    with_promotion,
)
from vcpgn.rules.movement import ORTHODOX_GAITS, Gait, Movement, first_striker
from vcpgn.rules.position import Position
from vcpgn.squares import (
    BISHOP,
    BLACK,
    EMPTY,
    KING,
    KNIGHT,
    NO_SQUARE,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    kind_of,
    letter_of,
    piece_of,
    rank_of,
    square_name,
)
from vcpgn.written import PLAIN, Written, is_castling


@mypyc_attr(allow_interpreted_subclasses=True)
class Rules:
    def __init__(
        self,
        white: Geometry | None = None,
        black: Geometry | None = None,
        extra_gaits: dict[int, Gait] | None = None,
    ) -> None:
        """Each side may have a geometry of its own, on a board of the same size."""
        self.geometry = white or Geometry()
        self.gaits = ORTHODOX_GAITS | (extra_gaits or {})
        self.extra_letters = "".join([letter_of(kind) for kind in extra_gaits or {}])
        self.movements = [
            Movement(self.geometry, self.gaits, WHITE),
            Movement(black or self.geometry, self.gaits, BLACK),
        ]
        self.has_edges = any(type(side.geometry) is not Geometry for side in self.movements)
        self.start_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
        self.promotions: list[int] = [QUEEN, ROOK, BISHOP, KNIGHT]
        # The king castles two files from here, and starts here unless castling is free.
        self.king_file: i64 = 5
        self.free_castling = False
        self.has_en_passant = True
        # The changes of file that one square of a double step can make.
        self.double_step_files: list[int] = [0]
        self.has_pushes = False
        self.has_preliminary_steps = False
        self.multi_move = False
        # Records may give each turn a number of its own: 1, 2, 3 rather than 1, 1..., 2.
        self.numbers_each_turn = False
        # No move may leave one's own king in check.
        self.threats_bind = True
        # A move changes only the attacks along lines through its own squares.
        self.threats_are_local = True

    # How pieces move

    def movement(self, position: Position, side: i64) -> Movement:
        return self.movements[side]

    def targets(self, position: Position, origin: i64) -> list[int]:
        """The squares that the piece on `origin` reaches, each once, king safety aside."""
        return self.targets_as(position, origin, kind_of(position.board[origin]))

    def targets_as(self, position: Position, origin: i64, kind: i64) -> list[int]:
        """The squares that the piece on `origin` would reach if it were of this kind."""
        board = position.board
        piece: i64 = board[origin]
        side = piece & 1
        movement = self.movement(position, side) if kind == PAWN else self.movements[side]
        skipped = position.skipped if kind_of(piece) == PAWN and not position.moves_made else 0
        found: list[int] = []
        for ray in movement.reach[kind][origin].rays:
            for square in ray:
                occupant: i64 = board[square]
                open_to_it = occupant & 1 != side if occupant else kind != PAWN or square == skipped
                if open_to_it and not (self.has_edges and square in found):
                    found.append(square)
                if occupant:
                    break
        if kind == PAWN:
            for ray in movement.pawn_steps[origin]:
                for square in ray:
                    if board[square]:
                        break
                    found.append(square)
        return found

    def origins(self, position: Position, piece: i64, target: i64) -> list[int]:
        """The inverse of `targets`: where such a piece stands that reaches `target`.

        The target holds no piece of the mover's side.
        """
        board = position.board
        found: list[int] = []
        if piece >> 1 == PAWN:
            movement = self.movement(position, piece & 1)
            if board[target] or (target == position.skipped and not position.moves_made):
                for square in movement.pawn_capture_sources[target]:
                    if board[square] == piece:
                        found.append(square)
                if board[target]:
                    return found
            rays = movement.pawn_step_sources[target]
        else:
            rays = self.movements[piece & 1].reach[piece >> 1][target].rays
        for ray in rays:
            for square in ray:
                occupant: i64 = board[square]
                if occupant:
                    if occupant == piece and not (found and square in found):
                        found.append(square)
                    break
        return found

    def basic_move(self, position: Position, origin: i64, target: i64) -> i64:
        """The move between two squares, before any choice of promotion or push."""
        form: i64 = PLAIN
        if kind_of(position.board[origin]) == PAWN:
            if abs((target >> 4) - (origin >> 4)) == 2:
                form = DOUBLE_STEP
            elif target == position.skipped and not (position.moves_made or position.board[target]):
                if origin in self.movement(position, position.side).pawn_capture_sources[target]:
                    form = EN_PASSANT
        return make_move(origin, target, form)

    def promotes(self, position: Position, origin: i64, target: i64) -> bool:
        # A pawn never steps back, so either end of the board is its last rank.
        rank = rank_of(target)
        if rank != 1 and rank != self.geometry.height:
            return False
        return kind_of(position.board[origin]) == PAWN

    def add_choices(self, position: Position, move: i64, found: list[int]) -> None:
        """Add each way of finishing a move whose squares and promotion are settled."""
        found.append(move)

    def add_fitting(self, position: Position, move: i64, word: Written, found: list[int]) -> None:
        """Add those of `add_choices` that the written move fits."""
        if not word.pushed:
            found.append(move)

    def moves_between(self, position: Position, origin: i64, target: i64) -> list[int]:
        move = self.basic_move(position, origin, target)
        found: list[int] = []
        if self.promotes(position, origin, target):
            for kind in self.promotions:
                self.add_choices(position, with_promotion(move, kind), found)
        else:
            self.add_choices(position, move, found)
        return found

    # The safety of the king

    def attacker(self, position: Position, square: i64, side: i64) -> i64:
        """The square of a piece of `side` that would check a king on `square`, or 0."""
        return first_striker(self.movement(position, side).lines[square], position.board)

    def permits(self, position: Position, move: i64) -> bool:
        """Whether a move that the piece can make is also allowed. Castling does not come here."""
        if not self.threats_bind:
            return True
        board = position.board
        side = position.side
        origin = origin_of(move)
        target = target_of(move)
        king: i64 = position.kings[side]
        struck: i64 = board[target]
        if struck >> 1 == KING:
            return False
        victim: i64 = NO_SQUARE
        if form_of(move) == EN_PASSANT:
            victim = position.skipper
        elif self.threats_are_local and not position.check and origin != king:
            # Only a line through the square that the piece leaves can open on the king.
            for line in self.movements[1 - side].through(king, origin):
                if line.strikes_after(board, origin, target):
                    return False
            return True
        piece = board[origin]
        pawn = board[victim]
        board[origin] = board[victim] = EMPTY
        board[target] = piece
        if promotion_of(move):
            board[target] = piece_of(promotion_of(move), side)
        threat = self.attacker(position, target if origin == king else king, 1 - side)
        board[origin] = piece
        board[target] = struck
        board[victim] = pawn
        return not threat

    # What a step changes

    def apply(self, position: Position, move: i64) -> None:
        """Move the pieces, and update the castling rights, the clock and any extra state."""
        board = position.board
        side = position.side
        origin = origin_of(move)
        target = target_of(move)
        form = form_of(move)
        piece: i64 = board[origin]
        if position.rooks:
            position.forfeit_castling(origin)
            position.forfeit_castling(target)
        if piece >> 1 == KING:
            position.kings[side] = target
            if is_castling(form):
                place_castled(board, move, side)
                return
        if piece >> 1 == PAWN:
            position.resets_clock = True
            if form == EN_PASSANT:
                board[position.skipper] = EMPTY
            elif promotion_of(move):
                piece = piece_of(promotion_of(move), side)
        elif board[target]:
            position.resets_clock = True
        board[origin] = EMPTY
        board[target] = piece

    # Turns

    def begin_turn(self, position: Position) -> None:
        """Fix the `allowance` of moves, and the `phase`, for the turn that now begins."""

    def preliminary_steps(self, position: Position, form: i64, target: i64) -> list[int]:
        """The legal steps of one preliminary form; to `target` only, unless that is 0."""
        return []

    def owes_preliminary_step(self, position: Position) -> bool:
        return False

    def may_end_turn(self, position: Position) -> bool:
        return position.moves_made > 0

    def special_ending(self, position: Position) -> Ending | None:
        """An ending that takes precedence over checkmate and stalemate."""
        return None

    def insufficient_material(self, position: Position) -> bool:
        """Whether neither side could ever win. False where that is not known."""
        return False

    # FEN

    def extra_field(self, position: Position) -> str:
        """The seventh field of the FEN, or "" if the variant has none."""
        return ""

    def read_extra_field(self, position: Position, field: str) -> list[str]:
        """Set the extra state from the seventh field, which may be "", and return its faults."""
        return ["this variant's FEN has only six fields"] if field else []

    def placement_faults(self, position: Position) -> list[str]:
        """What no game of this variant could have put on the board."""
        faults = []
        for side, colour in ((WHITE, "white"), (BLACK, "black")):
            kings = position.board.count(piece_of(KING, side))
            if kings != 1:
                faults.append(f"there must be one {colour} king, not {kings}")
        for square in self.geometry.squares:
            end_rank = rank_of(square) == 1 or rank_of(square) == self.geometry.height
            if end_rank and kind_of(position.board[square]) == PAWN:
                faults.append(f"a pawn cannot stand on {square_name(square)}")
        return faults

    # Reasons for refusing a move. Each returns "" to leave the answer to `reasons`.

    def why_not_now(self, position: Position, word: Written) -> str:
        """Why the state of the turn forbids this step, whatever its squares."""
        return ""

    def why_unreachable(self, position: Position, origin: i64, target: i64) -> str:
        return ""

    def why_unfitting(self, position: Position, origin: i64, word: Written) -> str:
        """Why `add_fitting` adds nothing."""
        return ""

    def why_turn_is_full(self, position: Position) -> str:
        return ""

    def why_turn_is_short(self, position: Position) -> str:
        return ""

    def how_it_attacks(self, position: Position, attacker: i64, square: i64) -> str:
        """What to add after "the bishop on f1" when the attack is not an ordinary one."""
        return ""

    def piece_name(self, kind: i64) -> str:
        return self.gaits[kind].name

    def piece_on(self, position: Position, square: i64) -> str:
        """Such as "the rook on a8"."""
        return f"the {self.piece_name(kind_of(position.board[square]))} on {square_name(square)}"

    # Reports

    def count_step(self, position: Position, move: i64, tally: Tally) -> None:
        """Count the mechanics of a step that is about to be played."""

    def count_turn(self, before: Position, after: Position, moves: list[int], tally: Tally) -> None:
        """Count the mechanics of a whole turn."""

    def zones(self) -> list[Zone]:
        return []
