"""The result is given twice, the same way, and says what the board says."""

from vcpgn.diagnostics import Edit, listed, quoted
from vcpgn.lint.subject import Subject
from vcpgn.results import RESULTS, UNFINISHED, is_finished
from vcpgn.syntax.shapes import read_result


def check(subject: Subject) -> None:
    game = subject.game
    tree = subject.tree
    if not game.playable:
        return
    tag = tree.tag("Result")
    tagged = read_result(tag.value) if tag is not None else ""
    start, end = tree.marker_start, tree.marker_end
    if not tree.marker:
        _warn_of_missing_marker(subject)
    elif end - start != len(tree.marker) or not subject.text.startswith(tree.marker, start):
        message = f"the result {quoted(subject.text[start:end])} is written {tree.marker}"
        subject.warn("result-spelling", message, start, end, [Edit(start, end, tree.marker)])
    if tag is not None and tag.value != tagged:
        is_certain = bool(tagged) or tag.value.strip() in ("", "?")
        message = f"the Result tag is {quoted(tag.value)}, not {listed(RESULTS)}"
        subject.warn_at_tag(
            "result-spelling", message, tag, (tagged or game.result) if is_certain else None
        )

    if game.ending is not None and game.result == UNFINISHED:
        result = game.ending.result
        message = f"the result is *, but {game.ending.description}, so it is {result}"
    elif is_finished(game.result) and (tagged == UNFINISHED or tree.marker == UNFINISHED):
        result = game.result
        message = f"the result is * in one place and {result} in the other"
    else:
        return
    fix = []
    if tag is not None and tagged == UNFINISHED:
        fix.append(subject.retag(tag, result))
    if tree.marker == UNFINISHED:
        gap = "" if subject.text[start - 1].isspace() else " "
        fix.append(Edit(start, end, gap + result))
    subject.warn("unfinished-result", message, start, end, fix)


def _warn_of_missing_marker(subject: Subject) -> None:
    tree = subject.tree
    end = tree.marker_end
    result = subject.game.result
    # A rest-of-line comment would swallow a marker on its own line.
    in_comment = any(
        each.end == end and subject.text[each.start] == ";" for each in tree.comments()
    )
    gap = subject.line_break() if in_comment else " "
    if tree.tags and end == tree.tags[-1].end:
        gap = subject.line_break() * 2
    message = f"the moves do not end with a result marker, here {result}"
    start = tree.main.steps[-1].start if tree.main.steps else max(0, end - 1)
    if tree.ends_in_number:
        message = "the moves end with a move number and no result, so the game may be cut short"
    fix = [] if tree.ends_in_number else [Edit(end, end, gap + result)]
    subject.warn("missing-result", message, start, end, fix)
