"""Remove annotations from a tree."""

import re
from typing import Final

from vcpgn.syntax.tree import Comment, Tree

_CLOCK: Final = re.compile(r"\[%(?:clk|emt|egt|mct)\s[^\[\]]*\]")


def strip_tree(tree: Tree, parts: frozenset[str]) -> None:
    keeps_nags = "nags" not in parts
    if "variations" in parts:
        tree.variations = []
    for line in [tree.main, *tree.variations]:
        line.comments = [each for each in line.comments if _survives(each, parts)]
        line.nags = line.nags if keeps_nags else []
        for step in line.steps:
            notes = step.notes
            if notes is None:
                continue
            notes.nags = notes.nags if keeps_nags else []
            notes.variations = [] if "variations" in parts else notes.variations
            kept: list[Comment] = []
            kept_before = [0]
            for comment in notes.comments:
                if _survives(comment, parts):
                    kept.append(comment)
                kept_before.append(len(kept))
            notes.comments = kept
            for variation in notes.variations:
                variation.comments_before = kept_before[variation.comments_before]


def _survives(comment: Comment, parts: frozenset[str]) -> bool:
    """Take the clocks out of a comment if asked to, and say whether it is still wanted."""
    if "comments" in parts:
        return False
    if "clocks" not in parts:
        return True
    comment.raw, clocks = _CLOCK.subn(" ", comment.raw)
    return not clocks or comment.text() != ""
