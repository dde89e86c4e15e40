"""From a game's tags to its rules, language and starting position."""

from typing import Final

from vcpgn.diagnostics import RecordError, quoted
from vcpgn.languages import ENGLISH, Language, find_language
from vcpgn.replay.advice import variants_accepting
from vcpgn.replay.game import ReplayedGame
from vcpgn.replay.options import ReadOptions
from vcpgn.rules.fen import read_fen
from vcpgn.syntax.tree import Tree
from vcpgn.variants import RuleSet, find_rule_set

# If one of these is given twice with different values, the moves have no certain meaning.
DECISIVE_TAGS: Final = ("Variant", "VariantOptions", "FEN", "Language")
_BLAMED_TAGS: Final = {
    "unknown-variant": ("Variant",),
    "bad-option": ("VariantOptions", "Variant"),
    "bad-language": ("Language", "Variant"),
    "bad-fen": ("FEN",),
}


def set_up(
    tree: Tree, options: ReadOptions, language: Language | None = None
) -> ReplayedGame | None:
    """Returns None after reporting a fault. `language` overrides the game's own."""
    values = tree.values
    if len(tree.tags) > len(values) and _has_conflict(tree):
        return None
    try:
        if names_variant(tree):
            rule_set = find_rule_set(values["Variant"], values.get("VariantOptions", ""))
        else:
            settings = values.get("VariantOptions", options.variant_options)
            rule_set = find_rule_set(options.variant, settings)
        if language is None:
            tagged = find_language(values["Language"]) if "Language" in values else None
            language = tagged or options.language
        check_language(language, rule_set)
        fen = values.get("FEN", "").strip()
        start = read_fen(rule_set.rules, fen) if fen else rule_set.start
    except RecordError as error:
        _report(tree, options, error)
        return None
    return ReplayedGame(tree, rule_set, start, language)


def names_variant(tree: Tree) -> bool:
    """Whether the game has a Variant tag that is not blank or PGN's `?` for unknown."""
    name = tree.values.get("Variant")
    return name is not None and name.strip() not in ("", "?")


def check_language(language: Language, rule_set: RuleSet) -> None:
    letter = "" if language is ENGLISH else language.clash(rule_set.rules.extra_letters)
    if letter:
        raise RecordError(
            "bad-language",
            f"{rule_set.variant.name} cannot be written in {language.name}, which uses {letter} "
            "for another piece; use English letters or figurines",
        )


def _has_conflict(tree: Tree) -> bool:
    for tag in tree.tags:
        if tag.name in DECISIVE_TAGS and tag.value != tree.values[tag.name]:
            both = f"{quoted(tag.value)} and {quoted(tree.values[tag.name])}"
            message = f"the game has two {tag.name} tags, {both}; keep one"
            tree.report("conflicting-tags", message, tag.start, tag.end)
            return True
    return False


def _report(tree: Tree, options: ReadOptions, error: RecordError) -> None:
    message = error.message
    if error.code == "bad-fen" and not (names_variant(tree) or options.variant):
        message += variants_accepting(tree.values["FEN"])
    tree.report_at_tag(error.code, message, list(_BLAMED_TAGS[error.code]))
