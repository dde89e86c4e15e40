"""Read and write FEN. Reading reports all the faults of one stage together."""

import re
from typing import Final

from mypy_extensions import i64

from vcpgn.diagnostics import RecordError, counted, quoted
from vcpgn.rules.core import Rules
from vcpgn.rules.position import Position
from vcpgn.squares import (
    BLACK,
    EMPTY,
    FILE_LETTERS,
    KING,
    PAWN,
    RANK_STEP,
    ROOK,
    SIDE_NAMES,
    SQUARE_COUNT,
    WHITE,
    fen_letter,
    file_of,
    forward,
    piece_of,
    rank_of,
    square_at,
    square_name,
    square_named,
)

_COUNTER: Final = re.compile(r"[0-9]{1,9}")
_LONGEST_FEN: Final = 400
_MOST_FAULTS: Final = 4


def write_placement(rules: Rules, position: Position) -> str:
    rows: list[str] = []
    for rank in range(rules.geometry.height, 0, -1):
        row = ""
        gap = 0
        for file in range(1, rules.geometry.width + 1):
            piece: i64 = position.board[square_at(file, rank)]
            if piece:
                row += (str(gap) if gap else "") + fen_letter(piece)
                gap = 0
            else:
                gap += 1
        rows.append(row + str(gap) if gap else row)
    return "/".join(rows)


def write_fen(rules: Rules, position: Position) -> str:
    en_passant = square_name(position.skipped) if position.skipped else "-"
    if file_of(position.skipped) != file_of(position.skipper):
        en_passant += square_name(position.skipper)
    fields = [
        write_placement(rules, position),
        "w" if position.side == WHITE else "b",
        _write_castling(position),
        en_passant,
        str(position.clock),
        str(position.number),
    ]
    extra = rules.extra_field(position)
    return " ".join([*fields, extra] if extra else fields)


def _write_castling(position: Position) -> str:
    """X-FEN: a rook is named by its file only if another stands further out."""
    text = ""
    for right, rook in enumerate(position.rooks):
        if rook:
            side = right >> 1
            outermost = rook == _outermost_rook(position, side, right & 1 == 0)
            letter = "kq"[right & 1] if outermost else FILE_LETTERS[file_of(rook)]
            text += letter.upper() if side == WHITE else letter
    return text or "-"


def _outermost_rook(position: Position, side: int, short: bool) -> int:
    king = position.kings[side]
    beside = range(king + 1, king | 15) if short else range(king - 1, king & ~15, -1)
    rooks = [square for square in beside if position.board[square] == piece_of(ROOK, side)]
    return rooks[-1] if rooks else 0


def read_fen(rules: Rules, fen: str) -> Position:
    """Raises a `bad-fen` RecordError. The counters and the seventh field may be left out."""
    if len(fen) > _LONGEST_FEN:
        _refuse(["it is far too long"])
    fields = fen.split()
    if len(fields) < 4:
        _refuse(["it needs the board, the side to move, the castling rights and en passant"])
    position = Position([EMPTY] * SQUARE_COUNT)
    faults = _read_placement(rules, position, fields[0])
    if fields[1].lower() not in ("w", "b"):
        faults.append(f"the side to move is {quoted(fields[1])}, not w or b")
    position.side = BLACK if fields[1].lower() == "b" else WHITE
    extra = _read_counters(position, fields[4:], faults)
    _refuse(faults)

    _refuse(rules.placement_faults(position))
    for side in (WHITE, BLACK):
        king = piece_of(KING, side)
        position.kings[side] = position.board.index(king) if king in position.board else 0
    faults += _read_castling(rules, position, fields[2])
    faults += _read_en_passant(rules, position, fields[3])
    faults += rules.read_extra_field(position, extra)
    _refuse(faults)

    mover = position.side
    if rules.threats_bind and rules.attacker(position, position.kings[1 - mover], mover):
        _refuse([f"{SIDE_NAMES[1 - mover]} is in check although {SIDE_NAMES[mover]} is to move"])
    if position.kings[mover]:
        position.check = rules.attacker(position, position.kings[mover], 1 - mover) != 0
    rules.begin_turn(position)
    return position


def _refuse(faults: list[str]) -> None:
    if faults:
        raise RecordError("bad-fen", "the FEN is wrong: " + "; ".join(faults[:_MOST_FAULTS]))


def _read_placement(rules: Rules, position: Position, field: str) -> list[str]:
    width: int = rules.geometry.width
    height: int = rules.geometry.height
    rows = field.split("/")
    if len(rows) != height:
        return [f"the board has {counted(len(rows), 'rank')}, not {height}"]
    pieces = {
        fen_letter(piece_of(kind, side)): piece_of(kind, side)
        for kind in rules.gaits
        for side in (WHITE, BLACK)
    }
    faults = []
    for index, row in enumerate(rows):
        rank = height - index
        filled = 0
        for symbol in row:
            if symbol in "123456789":
                filled += int(symbol)
                continue
            filled += 1
            if symbol not in pieces:
                faults.append(f"{quoted(symbol)} on rank {rank} is not a piece of this variant")
            elif filled <= width:
                position.board[square_at(filled, rank)] = pieces[symbol]
        if filled != width:
            faults.append(f"rank {rank} has {counted(filled, 'square')}, not {width}")
    return faults


def _read_counters(position: Position, fields: list[str], faults: list[str]) -> str:
    """Read the fields after en passant, and return the seventh."""
    if len(fields) > 3:
        faults.append("it has too many fields")
        return ""
    extra = ""
    if len(fields) == 3 or (len(fields) == 1 and not _COUNTER.fullmatch(fields[0])):
        extra = fields.pop()
    for name, field in zip(("halfmove clock", "move number"), fields, strict=False):
        if not _COUNTER.fullmatch(field):
            faults.append(f"the {name} is {quoted(field)}, not a whole number of up to nine digits")
            return extra
    position.clock = int(fields[0]) if fields else 0
    position.number = max(1, int(fields[1])) if len(fields) > 1 else 1
    return extra


def _read_castling(rules: Rules, position: Position, field: str) -> list[str]:
    if field == "-":
        return []
    rooks = [0, 0, 0, 0]
    faults = []
    files = FILE_LETTERS[1 : rules.geometry.width + 1]
    for symbol in field:
        letter = symbol.lower()
        if not symbol.isascii() or letter not in "kq" + files:
            return [f"the castling rights are {quoted(field)}, not - or some of KQkq"]
        side = WHITE if symbol.isupper() else BLACK
        home_rank = 1 if side == WHITE else rules.geometry.height
        king = position.kings[side]
        if letter in files:
            rook = square_at(FILE_LETTERS.index(letter), home_rank)
        elif rules.free_castling:
            rook = _outermost_rook(position, side, letter == "k")
        else:
            rook = square_at(rules.geometry.width if letter == "k" else 1, home_rank)
        right = side * 2 + (0 if rook > king else 1)
        need = _castling_need(rules, position, side, rook)
        if need:
            faults.append(f"the castling right {symbol} needs {need}")
        elif rooks[right]:
            faults.append(f"the castling right {symbol} is given twice")
        rooks[right] = rook
    position.rooks = rooks
    return faults


def _castling_need(rules: Rules, position: Position, side: int, rook: int) -> str:
    """What a castling right needs and the board lacks."""
    home_rank = 1 if side == WHITE else rules.geometry.height
    king = position.kings[side]
    has_rook = position.board[rook] == piece_of(ROOK, side)
    if rules.free_castling:
        at_home = rank_of(king) == home_rank and has_rook
        return "" if at_home else f"the king and a rook on that side of it on rank {home_rank}"
    home = square_at(rules.king_file, home_rank)
    if king != home:
        return f"the king on {square_name(home)}"
    if file_of(rook) != 1 and file_of(rook) != rules.geometry.width:
        return "its rook in a corner"
    return "" if has_rook else f"a rook on {square_name(rook)}"


def _read_en_passant(rules: Rules, position: Position, field: str) -> list[str]:
    if field == "-":
        return []
    if not rules.has_en_passant:
        return ["this variant has no en passant, so that field must be -"]
    skipped = square_named(field[:2])
    mover = 1 - position.side
    skipper = square_named(field[2:]) if len(field) > 2 else skipped + RANK_STEP * forward(mover)
    if not (skipped and skipper):
        return [f"the en passant square is {quoted(field)}, not - or a square"]
    origin = 2 * skipped - skipper
    board = position.board
    if not (
        rank_of(skipped) == (3 if mover == WHITE else rules.geometry.height - 2)
        and rank_of(skipper) == rank_of(skipped) + forward(mover)
        and file_of(skipper) - file_of(skipped) in rules.double_step_files
        and rules.geometry.on_board[origin]
        and board[skipper] == piece_of(PAWN, mover)
        and not (board[skipped] or board[origin])
    ):
        return [f"no pawn of {SIDE_NAMES[mover]}'s can just have stepped over {field[:2]}"]
    position.skipped = skipped
    position.skipper = skipper
    return []


def has_counters(fen: str) -> bool:
    """Whether a FEN that reads without a fault gives its clock and a move number from 1."""
    fields = fen.split()
    return len(fields) >= 6 and int(fields[5]) > 0
