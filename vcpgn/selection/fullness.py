"""How well annotated a copy of a game is."""

from vcpgn.syntax.tree import Tree

_MOST_NAGS = 255


def fullness(tree: Tree) -> int:
    """By comments and variations that are not empty, and then by NAGs. It fits in 32 bits."""
    comments = sum(1 for comment in tree.comments() if comment.raw.strip())
    variations = sum(1 for line in tree.variations if line.steps)
    nags = sum(
        len(step.notes.nags)
        for line in [tree.main, *tree.variations]
        for step in line.steps
        if step.notes is not None
    )
    return min(comments + variations, (1 << 24) - 1) << 8 | min(nags, _MOST_NAGS)
