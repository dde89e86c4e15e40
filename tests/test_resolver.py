"""The fast ways to find a move accept exactly what the generator lists, in every variant."""

import random

import pytest
from random_games import random_turns
from support import RULE_SETS

from vcpgn.languages import ENGLISH
from vcpgn.rules.describe import describe
from vcpgn.rules.fen import write_fen
from vcpgn.rules.move import ACTION_MASK, origin_of, pushed_of, target_of
from vcpgn.rules.reasons import why_illegal
from vcpgn.rules.resolve import resolve
from vcpgn.rules.shortcut import play_by_shortcut
from vcpgn.rules.spelling import NOTATIONS, speller_for
from vcpgn.rules.turns import end_turn, play
from vcpgn.squares import kind_of, side_of
from vcpgn.syntax.lexicon import lexicon_for
from vcpgn.variants import find_rule_set
from vcpgn.written import PLAIN, PRELIMINARY_BB, PRELIMINARY_SO, Written


def sample_positions(variant, options, games, share):
    """Positions of random games, some in the middle of a turn, each with its legal steps."""
    rng = random.Random(f"{variant} {options}")
    found = []

    def visit(position, steps):
        if rng.random() < (4 * share if position.check else share):
            found.append((position.copy(), steps))

    for _ in range(games):
        random_turns(find_rule_set(variant, options), rng, 150, visit)
    assert len(found) >= 10
    return found


def word_between(origin, target, form=PLAIN, promotion=0):
    word = Written("?", form)
    word.from_file, word.from_rank = origin & 15, (origin >> 4) - 1
    word.target, word.promotion = target, promotion
    return word


def every_word(rules, position):
    forms = [PLAIN, PRELIMINARY_SO, PRELIMINARY_BB] if rules.has_preliminary_steps else [PLAIN]
    for origin in rules.geometry.squares:
        piece = position.board[origin]
        if piece and side_of(piece) == position.side:
            for target in rules.geometry.squares:
                yield from (word_between(origin, target, form) for form in forms)
                if rules.promotes(position, origin, target):
                    yield from (word_between(origin, target, PLAIN, kind) for kind in rules.gaits)


@pytest.mark.parametrize(("variant", "options"), RULE_SETS)
def test_the_resolver_accepts_exactly_the_generated_steps(variant, options):
    rules = find_rule_set(variant, options).rules
    lexicon = lexicon_for(ENGLISH, rules.extra_letters)
    rng = random.Random(1)
    for position, steps in sample_positions(variant, options, 4, 0.06):
        fen = write_fen(rules, position)
        accepted = set()
        for word in every_word(rules, position):
            moves = resolve(rules, position, word)
            accepted.update(moves)
            if not moves and rng.random() < 0.1:
                assert len(why_illegal(rules, position, word)) > 20
        for move in rng.sample(steps, min(len(steps), 4)):
            accepted.update(push_spellings(rules, position, move))
        for move in steps:
            for notation in NOTATIONS:
                text = speller_for(notation).spell_on_board(rules, position, move)
                assert resolve(rules, position, lexicon.look_up(text)) == [move], (fen, text)
        assert accepted <= set(steps), fen
        assert len(set(steps)) == len(steps), fen
        assert write_fen(rules, position) == fen


def push_spellings(rules, position, move):
    """What the resolver makes of every end and topspin square for one collision."""
    for pushed in range(16, 170) if pushed_of(move) else ():
        for follow in (0, *rules.geometry.squares):
            word = word_between(origin_of(move), target_of(move))
            word.pushed, word.follow = pushed, follow
            yield from resolve(rules, position, word)


def test_the_shortcut_agrees_with_the_long_way():
    rule_set = find_rule_set("Standard")
    rules = rule_set.rules
    assert rule_set.has_shortcut
    taken = 0
    for position, _ in sample_positions("Standard", "", 12, 0.05):
        for word in shortcut_words(rules, position):
            quick, slow = position.copy(), position.copy()
            move = play_by_shortcut(quick, word)
            if move:
                taken += 1
                assert resolve(rules, position, word) == [move & ACTION_MASK]
                assert describe(rules, position, move & ACTION_MASK) == move
                play(rules, slow, move & ACTION_MASK)
                end_turn(rules, slow)
            assert (quick.board, quick.kings, quick.check) == (slow.board, slow.kings, slow.check)
            assert not move or write_fen(rules, quick) == write_fen(rules, slow)
    assert taken > 5000


def shortcut_words(rules, position):
    """Each move with its whole origin, with its file, and with no origin."""
    for word in every_word(rules, position):
        kind = kind_of(position.board[(word.from_rank + 1) * 16 + word.from_file])
        word.is_plain = not word.promotion
        yield word
        word.piece, word.from_rank = kind, 0
        yield word
        word.from_file = 0
        yield word


def test_a_variant_that_changes_how_pieces_move_gets_no_shortcut():
    with_shortcut = {
        name for name, options in RULE_SETS if find_rule_set(name, options).has_shortcut
    }
    assert with_shortcut == {"Standard", "Chess960"}
