"""Guess at the real cause of a failure: another language, or a missing Variant tag."""

import re

from vcpgn.diagnostics import RecordError, listed, quoted
from vcpgn.languages import ENGLISH, LANGUAGES, Language, find_language
from vcpgn.replay.game import ReplayedGame
from vcpgn.rules.fen import read_fen
from vcpgn.syntax.lexicon import lexicon_for
from vcpgn.syntax.shapes import MOVE_SHAPE, LazyPattern
from vcpgn.syntax.tree import Tree
from vcpgn.variants import all_variants, find_rule_set
from vcpgn.written import UNKNOWN, is_preliminary

_MOVE_SHAPE = LazyPattern(MOVE_SHAPE)
_MOST_LANGUAGES = 3


def why_unreadable(game: ReplayedGame, text: str) -> str:
    """The message for a word that the grammar does not accept."""
    start = f"cannot read {quoted(text)} as a move"
    lexicon = lexicon_for(game.language, game.rules.extra_letters)
    if language_advice(game) or spacing_advice(game):
        return start
    if not text.isprintable():
        return f"{start}: it holds a control character"
    if re.fullmatch("[A-Za-i][x:]?[a-i]?", text) and text != "a":
        return f"{start}: it lacks the square that the move goes to"
    if lexicon.look_up(text[:1].upper() + text[1:]).form != UNKNOWN:
        return f"{start}: a piece's letter is a capital"
    if lexicon.look_up(text[:1] + text[1:].lower()).form != UNKNOWN or (
        lexicon.look_up(text.lower()).form != UNKNOWN
    ):
        return f"{start}: a file's letter is in lower case"
    if _MOVE_SHAPE.match(text) or any(character.isdigit() for character in text):
        return (
            f"{start}: a move is [piece][origin][x]square[=piece], with files a to i, "
            "and then any push (>square^square) or bounce (~edges)"
        )
    return f"{start}: a remark must stand inside {{ }}"


def spacing_advice(game: ReplayedGame) -> str:
    """Say so if the first unknown word makes a move with its neighbours."""
    if not game.tree.unknown:
        return ""
    step = game.tree.unknown[0]
    text = game.tree.text
    before = text[max(0, step.start - 20) : step.start].replace(".", " ").split()[-1:]
    after = text[step.end() : step.end() + 20].split()[:1]
    lexicon = lexicon_for(game.language, game.rules.extra_letters)
    for words in (
        [*before, step.word.text, *after],
        [step.word.text, *after],
        [*before, step.word.text],
    ):
        if len(words) > 1 and lexicon.look_up("".join(words)).target:
            return f"; a move has no space inside it, so write {''.join(words)}"
    return ""


def _fits(language: Language, text: str) -> bool:
    return any(letter in text for letter in [*language.spelled.split(), *language.lookalikes]) and (
        lexicon_for(language).look_up(text).form != UNKNOWN
    )


def language_advice(game: ReplayedGame) -> str:
    """Name the languages in which the most of a game's unknown words are moves."""
    words = {step.word.text for step in game.tree.unknown if _MOVE_SHAPE.match(step.word.text)}
    scores = {
        language: sum(_fits(language, text) for text in words)
        for language in LANGUAGES
        if language is not game.language
    }
    best = max(scores.values())
    if not best:
        return ""
    likely = [language for language, score in scores.items() if score == best][:_MOST_LANGUAGES]
    if find_language(game.tree.values.get("Language", "")):
        return (
            f"; the Language tag says {game.language.name}, "
            f"but the piece letters look {likely[0].name}"
        )
    if likely[0] is ENGLISH:
        return f"; the piece letters look English, not {game.language.name}: drop --input-language"
    flags = listed([f"{language.name} (--input-language {language.code})" for language in likely])
    pawn = "; in English a pawn has no letter" if all(text[0] == "P" for text in words) else ""
    return f"; the piece letters look {flags}{pawn}"


def variant_advice(game: ReplayedGame) -> str:
    """For a game that names no variant: say so if it uses a variant's syntax or pieces."""
    syntax = _syntax_used(game.tree)
    if syntax:
        users = [variant.name for variant in all_variants() if syntax in variant.syntax]
        return _no_tag(f"it uses {syntax} syntax", users)
    words = [step.word.text for step in game.tree.unknown if _MOVE_SHAPE.match(step.word.text)]
    for variant in all_variants() if words else ():
        letters = find_rule_set(variant.name).rules.extra_letters
        if letters and all(text[0] in letters for text in words):
            return _no_tag(f"it uses the piece letter {words[0][0]}", [variant.name])
    return ""


def _syntax_used(tree: Tree) -> str:
    joined = False
    for line in [tree.main, *tree.variations]:
        for step in line.steps:
            if step.word.pushed:
                return "push"
            if step.word.edges:
                return "bounce"
            if is_preliminary(step.word.form):
                return "preliminary-step"
            joined = joined or (tree.has_joins and tree.text[step.start - 1] == ",")
    return "multi-move" if joined else ""


def variants_accepting(fen: str) -> str:
    """For a game that names no variant: say so if its FEN would do in another one."""
    names = []
    for variant in all_variants():
        try:
            read_fen(find_rule_set(variant.name).rules, fen)
            names.append(variant.name)
        except RecordError:
            continue
    return _no_tag(f"the FEN would be right in {listed(names)}", names) if names else ""


def _no_tag(evidence: str, names: list[str]) -> str:
    tags = listed([f'[Variant "{name}"]' for name in names])
    return (
        f". The game has no Variant tag, so it is read as standard chess, but {evidence}: "
        f"add {tags}, or pass --variant"
    )
