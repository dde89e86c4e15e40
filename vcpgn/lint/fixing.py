"""Apply a game's fixes, and keep the result only if it replays as the same game."""

from hashlib import blake2b

from vcpgn.archive.cutter import GAME
from vcpgn.archive.pgn_cutter import PgnCutter
from vcpgn.archive.records import Record
from vcpgn.diagnostics import Edit, Finding
from vcpgn.lint.linter import lint_record
from vcpgn.lint.tally import Tally
from vcpgn.rules.fen import write_fen
from vcpgn.syntax.tree import Comment, Line

# One fix can overlap or uncover another, as when a variation holds only an empty comment.
_MOST_ROUNDS = 500
# Of each code. The rest wait for a later round, which bounds the memory that one takes.
_FIXES_A_ROUND = 100_000


def fixes_for(record: Record, enabled: frozenset[str], notation: str) -> Tally:
    return lint_record(record, enabled, notation, Tally(_FIXES_A_ROUND, fixable_only=True))


def fixed_data(
    record: Record, found: Tally, enabled: frozenset[str], notation: str
) -> tuple[bytes, int, int]:
    """The record's data with every safe fix made, how many that was, and the warnings left."""
    unchanged = record.data, 0, found.warning_count()
    if not any(finding.fix for finding in found.listed):
        return unchanged
    meaning = _meaning(record)
    versions = {_digest(record.data)}
    mended = 0
    for _ in range(_MOST_ROUNDS):
        progress = _one_round(record, found.listed, meaning, versions)
        if progress is None:
            return record.data, mended, found.warning_count()
        record, count = progress
        versions.add(_digest(record.data))
        mended += count
        found = fixes_for(record, enabled, notation)
    # Fixes that never settle would change the file again on every run.
    return unchanged


def _one_round(
    record: Record, findings: list[Finding], meaning: list[object], versions: set[bytes]
) -> tuple[Record, int] | None:
    """Make all the fixes or, if that is unsafe or leads nowhere, those of one code."""
    fixable = [finding for finding in findings if finding.fix]
    codes = sorted({finding.code for finding in fixable})
    attempts = [[each for each in fixable if each.code == code] for code in codes]
    for chosen in [fixable, *attempts] if len(codes) > 1 else attempts:
        edits, count = _compatible_edits(chosen)
        edited = _reread(record, edits)
        if edited is None or edited.errors() or _digest(edited.data) in versions:
            continue
        if _meaning(edited) == meaning:
            return edited, count
    return None


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()


def _compatible_edits(findings: list[Finding]) -> tuple[list[Edit], int]:
    """The edits of as many findings as do not get in each other's way, in order."""
    edits: dict[Edit, None] = {}
    # Offsets that a chosen edit replaces, doubled so that the odd ones lie inside characters.
    taken: set[int] = set()
    count = 0
    for finding in findings:
        new = [edit for edit in finding.fix if edit not in edits]
        claims = [point for edit in new for point in range(2 * edit.start + 1, 2 * edit.end)]
        claims += [2 * edit.start for edit in new if edit.start == edit.end]
        if finding.fix and taken.isdisjoint(claims):
            edits.update(dict.fromkeys(new))
            taken.update(claims)
            count += 1
    return sorted(edits, key=lambda edit: (edit.start, edit.end)), count


def _reread(record: Record, edits: list[Edit]) -> Record | None:
    try:
        data = record.edited_data(edits)
    except UnicodeError:
        return None
    cutter = PgnCutter()
    if cutter.scan(data, 0) != len(data) or cutter.kind != GAME:
        return None
    return record.reread(data)


def _meaning(record: Record) -> list[object]:
    """All that no fix may change: the rules, the start, and every move, NAG and comment."""
    game = record.playable_game()
    if game is None:
        return []
    parts: list[object] = [game.rule_set.label, write_fen(game.rules, game.start)]
    parts += [_texts(game.tree.comments())]
    for line in [game.tree.main, *game.tree.variations]:
        if line.steps or line.nags:
            parts.append(_line_meaning(line))
    return parts


def _texts(comments: list[Comment]) -> list[str]:
    return [comment.raw for comment in comments if comment.raw.strip()]


def _line_meaning(line: Line) -> list[object]:
    notes = [(index, step.notes) for index, step in enumerate(line.steps) if step.notes]
    annotated = [(index, each.nags, _texts(each.comments)) for index, each in notes]
    moves = [(step.move, step.joined) for step in line.steps]
    return [line.nags, moves, [each for each in annotated if each[1] or each[2]]]
