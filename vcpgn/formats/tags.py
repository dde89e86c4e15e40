"""The tags that a written game needs, so that it reads back with no flags."""

from typing import Final

from vcpgn.base.languages import ENGLISH, Language, find_language
from vcpgn.base.results import is_finished
from vcpgn.game.played import PlayedGame
from vcpgn.game.setup import names_variant
from vcpgn.notation.shapes import read_result
from vcpgn.notation.tags import DECISIVE_TAGS, ROSTER
from vcpgn.registry.names import DEFAULT_VARIANT
from vcpgn.rules.fen import has_counters, write_fen

UNKNOWN_VALUES: Final = {name: "????.??.??" if name == "Date" else "?" for name in ROSTER}


def portable_tags(game: PlayedGame, language: Language) -> dict[str, str]:
    """The tags as they were read, with the variant named and the language of the output."""
    tags = game.parsed.values.copy()
    rule_set = game.rule_set
    if not names_variant(game.parsed) and rule_set.variant.name != DEFAULT_VARIANT:
        tags["Variant"] = rule_set.variant.name
        if rule_set.options_text:
            tags["VariantOptions"] = rule_set.options_text
    if "Language" in tags and (language is not ENGLISH or find_language(tags["Language"])):
        del tags["Language"]
    if language is not ENGLISH:
        tags["Language"] = language.code
    return tags


def earlier_values(game: PlayedGame, tags: dict[str, str]) -> dict[str, list[str]]:
    """For each repeated tag that is still written, the values that its last one overrides."""
    if len(game.parsed.tags) == len(game.parsed.values):
        return {}
    values: dict[str, list[str]] = {}
    for tag in game.parsed.tags:
        values.setdefault(tag.name, []).append(tag.value)
    # Repeats of a decisive tag all say the same, and the writer may have respelled it.
    return {
        name: values[name][:-1] for name in tags if name in values and name not in DECISIVE_TAGS
    }


def export_tags(game: PlayedGame, language: Language) -> dict[str, str]:
    """For PGN: the whole roster first, and a set-up in the form that other programs need."""
    given = portable_tags(game, language)
    tags = UNKNOWN_VALUES.copy()
    fen = given.get("FEN", "").strip()
    is_standardised = game.rule_set.variant.standard_tags
    if is_standardised:
        given["Variant"] = game.rule_set.name
    for name, value in given.items():
        if name == "FEN" and fen and "SetUp" not in given:
            tags["SetUp"] = "1"
        tags[name] = value
    if fen:
        tags["SetUp"] = "1"
        is_kept = has_counters(fen) and not is_standardised
        tags["FEN"] = " ".join(fen.split()) if is_kept else write_fen(game.rules, game.start)
    elif tags.get("SetUp") == "1":
        # Other programs refuse a set-up that has no FEN.
        tags["SetUp"] = "0"
    tagged = read_result(tags["Result"])
    if is_finished(tagged):
        tags["Result"] = tagged
    elif tagged or tags["Result"].strip() in ("", "?"):
        tags["Result"] = game.result
    return tags
