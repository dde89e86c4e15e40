"""Say which rule a refused step breaks. This runs only after a step has failed."""

from typing import Final

from vcpgn.diagnostics import listed
from vcpgn.rules.castling import castling_move, crossed_squares, obstacle
from vcpgn.rules.core import Rules
from vcpgn.rules.generate import turn_is_open
from vcpgn.rules.move import target_of, with_promotion
from vcpgn.rules.movement import best_path
from vcpgn.rules.position import Position
from vcpgn.rules.resolve import paths_of, starts_as_written, written_kind
from vcpgn.rules.turns import ending_of, has_complete_turn
from vcpgn.squares import (
    BISHOP,
    FILE_LETTERS,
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
)
from vcpgn.written import CASTLE_LONG, CASTLE_SHORT, PREFIXES, Written, has_suffix, is_castling

_HOW_IT_MOVES: Final = {
    KING: "a king moves one square",
    QUEEN: "a queen moves along ranks, files and diagonals",
    ROOK: "a rook moves along ranks and files",
    BISHOP: "a bishop moves along diagonals",
    KNIGHT: "a knight leaps two squares one way and one the other",
}

# How far a piece got towards making the move. The furthest piece gives the reason.
_WRONG_WAY, _HINDERED, _UNFITTING, _UNSAFE = range(4)


def why_illegal(rules: Rules, position: Position, word: Written) -> str:
    return (
        _why_closed(rules, position, word)
        or _foreign_syntax(rules, word)
        or rules.why_not_now(position, word)
        or _why_no_such_move(rules, position, word)
    )


def why_turn_cannot_end(rules: Rules, position: Position) -> str:
    return rules.why_turn_is_short(position) or "a turn needs at least one regular move"


def _why_closed(rules: Rules, position: Position, word: Written) -> str:
    if position.over or not (position.moves_made or has_complete_turn(rules, position)):
        ending = ending_of(rules, position)
        if ending is not None:
            return f"the game is already over: {ending.description}"
    if turn_is_open(position):
        return ""
    if position.gave_check:
        return "the move before gave check, and a check ends the turn"
    if word.form in PREFIXES:
        # It is not the turn's length that forbids a preliminary step here.
        return ""
    return rules.why_turn_is_full(position) or "the turn has no move left"


def _foreign_syntax(rules: Rules, word: Written) -> str:
    if word.pushed and not rules.has_pushes:
        return "'>' writes a push, and these rules have no pushes"
    if word.edges and not rules.has_edges:
        return "'~' writes a bounce or a wrap, and under these rules a path ends at the edge"
    if word.form in PREFIXES and not rules.has_preliminary_steps:
        return f"'{PREFIXES[word.form]}' writes a preliminary step, and these rules have none"
    return ""


def _why_no_such_move(rules: Rules, position: Position, word: Written) -> str:
    if is_castling(word.form):
        if has_suffix(word):
            return "castling neither pushes nor meets an edge"
        return _why_no_castling(rules, position, word.form)
    target = word.target
    if not rules.geometry.on_board[target]:
        return f"{square_name(target)} is not on the board"
    kind = written_kind(position, word)
    piece = piece_of(kind, position.side)
    pieces = [square for square in rules.geometry.squares if position.board[square] == piece]
    origins = [square for square in pieces if starts_as_written(word, kind, square)]
    if kind == PAWN and not word.from_file:
        captors = [square for square in pieces if target in rules.targets(position, square)]
        if captors and not set(captors) & set(origins):
            return (
                f"a pawn move without an origin file stays on its file, so it cannot mean "
                f"{rules.piece_on(position, captors[0])}"
            )
    if not origins:
        return why_no_such_piece(rules, position, word)
    if kind == KING and _looks_like_castling(rules, position, word):
        form = CASTLE_SHORT if target > origins[0] else CASTLE_LONG
        return _why_no_castling(rules, position, form)
    if origins == [target]:
        return (
            f"{rules.piece_on(position, target)} cannot end its move on the square where it began"
        )
    occupant = position.board[target]
    if occupant and side_of(occupant) == position.side:
        verb = "pushed" if rules.has_pushes else "captured"
        own = f"{SIDE_NAMES[position.side]}'s own {rules.piece_name(kind_of(occupant))}"
        return f"{own} stands on {square_name(target)}, and one's own pieces cannot be {verb}"
    origins.sort(key=lambda origin: distance(origin, target))
    reasons = [_why_not_from(rules, position, origin, word) for origin in origins]
    progress, reason = max(reasons, key=lambda each: each[0])
    if progress == _WRONG_WAY and len(origins) > 1 and kind != PAWN:
        squares = listed([square_name(origin) for origin in sorted(origins)], "and")
        name = rules.piece_name(kind)
        return f"the {name}s on {squares} cannot reach {square_name(target)}: {_gait(rules, kind)}"
    return reason


def distance(one: int, other: int) -> int:
    return abs(file_of(one) - file_of(other)) + abs(rank_of(one) - rank_of(other))


def why_no_such_piece(rules: Rules, position: Position, word: Written) -> str:
    side = SIDE_NAMES[position.side]
    kind = written_kind(position, word)
    name = rules.piece_name(kind)
    if word.from_file and word.from_rank:
        origin = square_at(word.from_file, word.from_rank)
        occupant = position.board[origin]
        if occupant and side_of(occupant) != position.side:
            owner = SIDE_NAMES[side_of(occupant)]
            return f"{rules.piece_on(position, origin)} is {owner}'s, and it is {side}'s turn"
        return f"{side} has no {name if word.piece else 'piece'} on {square_name(origin)}"
    if word.from_rank:
        return f"{side} has no {name} on rank {word.from_rank}"
    if word.from_file or kind == PAWN:
        file = FILE_LETTERS[word.from_file or file_of(word.target)]
        return f"{side} has no {name} on the {file}-file, and it is {side}'s turn"
    return f"{side} has no {name}"


def _looks_like_castling(rules: Rules, position: Position, word: Written) -> bool:
    king = position.kings[position.side]
    home_rank = 1 if position.side == WHITE else rules.geometry.height
    if has_suffix(word) or not rank_of(king) == rank_of(word.target) == home_rank:
        return False
    if rules.free_castling and position.board[word.target] == piece_of(ROOK, position.side):
        return True
    return file_of(king) == rules.king_file and abs(word.target - king) == 2


def _why_no_castling(rules: Rules, position: Position, form: int) -> str:
    start = (
        f"{SIDE_NAMES[position.side]} cannot castle {'short' if form == CASTLE_SHORT else 'long'}"
    )
    move = castling_move(position, form, rules.king_file)
    if not move:
        moved = "has moved, has been pushed" if rules.has_pushes else "has moved"
        return f"{start}: the right is lost once the king or that rook {moved} or is gone"
    blocked = obstacle(position.board, move)
    if blocked:
        return f"{start}: {rules.piece_on(position, blocked)} is in the way"
    if rules.threats_bind:
        threat = threat_to(rules, position, position.kings[position.side], position.side)
        if threat:
            return f"{start} out of check: the king is attacked by {threat}"
        for square in crossed_squares(move):
            threat = threat_to(rules, position, square, position.side)
            if threat:
                return f"{start} through check: {square_name(square)} is attacked by {threat}"
        threat = _threat_after(rules, position, move)
        if threat:
            end = square_name(target_of(move))
            return f"{start}: on {end} the king would be in check from {threat}"
    return (
        f"a king moves one square; castling is written {'O-O' if form == CASTLE_SHORT else 'O-O-O'}"
    )


def threat_to(rules: Rules, position: Position, square: int, side: int) -> str:
    """Name a piece that would check `side`'s king on this square, or return ""."""
    attacker = rules.attacker(position, square, 1 - side)
    if not attacker:
        return ""
    movement = rules.movement(position, 1 - side)
    kind = kind_of(position.board[attacker])
    edges = best_path(movement.clear_paths(position.board, kind, attacker, square))
    manner = movement.geometry.describe_edges(edges) if edges else ""
    manner = manner or rules.how_it_attacks(position, attacker, square)
    return rules.piece_on(position, attacker) + (f", {manner}" if manner else "")


def _threat_after(rules: Rules, position: Position, move: int) -> str:
    after = position.copy()
    rules.apply(after, move)
    return threat_to(rules, after, after.kings[position.side], position.side)


def _why_not_from(rules: Rules, position: Position, origin: int, word: Written) -> tuple[int, str]:
    target = word.target
    mover = rules.piece_on(position, origin)
    if target not in rules.targets(position, origin):
        special = rules.why_unreachable(position, origin, target)
        if special:
            return _HINDERED, special
        progress, cause = why_out_of_reach(rules, position, origin, target)
        return progress, f"{mover} cannot reach {square_name(target)}: {cause}"
    move = rules.basic_move(position, origin, target)
    unfitting = (
        _why_wrong_promotion(rules, position, origin, word)
        or _why_wrong_path(rules, position, move, origin, word)
        or rules.why_unfitting(position, origin, word)
    )
    if unfitting:
        return _UNFITTING, unfitting
    if kind_of(position.board[target]) == KING:
        return _UNSAFE, "a king is never captured"
    threat = _threat_after(rules, position, with_promotion(move, word.promotion))
    still = "still " if position.check and origin != position.kings[position.side] else ""
    cause = f"the king would {still}be in check from {threat}"
    return _UNSAFE, f"{mover} cannot go to {square_name(target)}: {cause}"


def _gait(rules: Rules, kind: int) -> str:
    plain = _HOW_IT_MOVES.get(kind, f"a {rules.piece_name(kind)} does not move that way")
    return f"{plain}, and no path by an edge leads there" if rules.has_edges else plain


def why_out_of_reach(
    rules: Rules, position: Position, origin: int, target: int, kind: int = 0
) -> tuple[int, str]:
    """Why the piece on `origin`, moving as its own or the given kind, misses the target."""
    board = position.board
    kind = kind or kind_of(board[origin])
    if kind == PAWN:
        return _why_not_as_pawn(rules, position, origin, target)
    movement = rules.movement(position, position.side)
    routes = [
        (path.edges[path.squares.index(target)], path.squares[: path.squares.index(target)])
        for path in movement.reach[kind][origin].paths
        if target in path.squares
    ]
    for edges, passed in sorted(routes, key=lambda route: (len(route[0]), len(route[1]))):
        for square in passed:
            if board[square]:
                way = f"the way {movement.geometry.describe_edges(edges)}" if edges else "the way"
                return _HINDERED, f"{rules.piece_on(position, square)} is in {way}"
    return _WRONG_WAY, _gait(rules, kind)


def _why_not_as_pawn(rules: Rules, position: Position, origin: int, target: int) -> tuple[int, str]:
    board = position.board
    movement = rules.movement(position, position.side)
    for ray in movement.pawn_steps[origin]:
        if target in ray:
            if board[ray[0]] and ray[0] != target:
                return _HINDERED, f"{rules.piece_on(position, ray[0])} is in the way"
            verb = "pushes" if rules.has_pushes else "captures"
            how = "diagonally" if movement.step_files == (0,) else "straight ahead"
            return (
                _HINDERED,
                f"{rules.piece_on(position, target)} blocks it, and it {verb} only {how}",
            )
    if origin in movement.pawn_capture_sources[target]:
        return _HINDERED, _why_no_pawn_capture(rules, position, target)
    advance = (rank_of(target) - rank_of(origin)) * forward(position.side)
    if advance <= 0:
        return _WRONG_WAY, "a pawn moves only forwards"
    if any(file_of(target) - file_of(origin) == file * advance for file in movement.step_files):
        return _WRONG_WAY, "a pawn steps one square, or two from its second rank"
    if movement.step_files != (0,):
        return _WRONG_WAY, "this pawn steps diagonally forwards, and captures one square ahead"
    verb = "pushes" if rules.has_pushes else "captures"
    return _WRONG_WAY, f"a pawn steps straight ahead, and {verb} one square diagonally forwards"


def _why_no_pawn_capture(rules: Rules, position: Position, target: int) -> str:
    if target == position.skipped and position.board[position.skipper]:
        if side_of(position.board[position.skipper]) != position.side:
            return "en passant must be the first move of the turn"
    passed = target - RANK_STEP * forward(position.side)
    if position.board[passed] != piece_of(PAWN, 1 - position.side):
        return f"there is nothing there to {'push' if rules.has_pushes else 'capture'}"
    if not rules.has_en_passant:
        return "the square is empty, and these rules have no en passant"
    if rules.multi_move:
        return (
            "the square is empty, and en passant answers only a double step that ended the "
            "opponent's turn, as the first regular move of this one"
        )
    return "the square is empty, and en passant is possible only straight after a double step"


def _why_wrong_promotion(rules: Rules, position: Position, origin: int, word: Written) -> str:
    choices = listed([rules.piece_name(kind) for kind in rules.promotions])
    if rules.promotes(position, origin, word.target):
        if not word.promotion:
            return f"a pawn that reaches {square_name(word.target)} must promote, to a {choices}"
        if word.promotion not in rules.promotions:
            return f"a pawn promotes to a {choices}, not to a {rules.piece_name(word.promotion)}"
    elif word.promotion:
        kind = kind_of(position.board[origin])
        if kind != PAWN:
            return f"only a pawn promotes, not a {rules.piece_name(kind)}"
        return f"a pawn promotes only on its last rank, not on {square_name(word.target)}"
    return ""


def _why_wrong_path(rules: Rules, position: Position, move: int, origin: int, word: Written) -> str:
    paths = paths_of(rules, position, move)
    if not word.edges or word.edges in paths:
        return ""
    best = best_path(paths)
    return (
        f"{rules.piece_on(position, origin)} has no clear path to {square_name(word.target)} by "
        f"~{word.edges}; it gets there {f'by ~{best}' if best else 'without meeting an edge'}"
    )
