"""Apply a game's fixes, and keep the result only if it replays as the same game."""

from vcpgn.archive.pgn_cutter import PgnCutter
from vcpgn.archive.records import Record
from vcpgn.diagnostics import Edit, Finding
from vcpgn.lint.linter import lint_record
from vcpgn.rules.fen import write_fen
from vcpgn.syntax.tree import Comment, Line

# One fix can overlap or uncover another, as when a variation holds only an empty comment.
_MOST_ROUNDS = 250


def fixed_data(
    record: Record,
    findings: list[Finding],
    enabled: frozenset[str],
    notation: str,
) -> tuple[bytes, int, list[Finding]]:
    """The record's data with every safe fix made, how many that was, and what remains."""
    meaning = None
    mended = 0
    for _ in range(_MOST_ROUNDS):
        edits, count = _compatible_edits(findings)
        if not edits:
            break
        meaning = meaning or _meaning(record)
        edited = _reread(record, edits)
        if edited is None or edited.errors() or _meaning(edited) != meaning:
            break
        record = edited
        mended += count
        findings = lint_record(record, enabled, notation)
    return record.data, mended, findings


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
    if PgnCutter().scan(data, 0) != len(data):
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
