"""Comments and variations say something, and comments end where they were meant to."""

from vcpgn.lint.subject import Subject
from vcpgn.syntax.tree import Comment


def check(subject: Subject) -> None:
    for comment in subject.tree.comments():
        if not comment.raw or comment.raw.isspace():
            fix = [subject.removal(comment.start, comment.end)]
            subject.warn("empty-comment", "this comment is empty", comment.start, comment.end, fix)
        elif "{" in comment.raw:
            _warn_of_brace(subject, comment)
    for line in subject.tree.variations:
        if line.end > line.start and not (line.steps or line.comments or line.nags):
            fix = [subject.removal(line.start, line.end)]
            subject.warn("empty-variation", "this variation is empty", line.start, line.end, fix)


def _warn_of_brace(subject: Subject, comment: Comment) -> None:
    if subject.text[comment.start] == "{":
        message = (
            "this comment holds another {, and comments do not nest; "
            "if its } is missing, the moves up to the next } were read as part of it"
        )
        subject.warn("nested-brace", message, comment.start, comment.end)
