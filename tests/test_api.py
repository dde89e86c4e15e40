"""The public Python interface. The examples in spec/python.md run as tests too."""

import gzip
import hashlib
import io
from pathlib import Path

import pytest
from support import FIXTURES, cli

import vcpgn
from vcpgn.selection.seen import Seen

POOL = FIXTURES / "samples/pool.vcpgn"


def test_everything_exported_exists_and_the_package_is_typed():
    assert all(getattr(vcpgn, name) for name in vcpgn.__all__)
    assert (Path(vcpgn.__file__).parent / "py.typed").exists()


@pytest.mark.parametrize("to", ["pgn", "json", "jsonl", "csv", "fen"])
def test_writing_gives_what_convert_gives(to):
    assert vcpgn.write_games(vcpgn.read_games(POOL), to=to) == cli("convert", "--to", to, POOL).out


def test_stripping_does_not_change_the_game():
    (game,) = vcpgn.parse_games("1. e4 {kept} *")
    assert "kept" not in vcpgn.write_games([game], strip=["comments"])
    assert game.turns()[0].comments == ("kept",)


def test_an_invalid_game_has_its_errors_and_its_valid_turns():
    bad, good = vcpgn.parse_games("1. e4 e5 2. Ke3 *\n\n1. d4 *")
    assert (bad.playable, good.playable, [turn.san for turn in bad.turns()]) == (
        False,
        True,
        ["e4", "e5"],
    )
    assert [(each.code, each.line, each.column) for each in bad.errors] == [("illegal-move", 1, 13)]
    with pytest.raises(vcpgn.RecordError, match="cannot reach e3"):
        vcpgn.write_games([bad])


def test_a_damaged_stream_is_not_passed_over():
    *_, last = vcpgn.read_games(io.BytesIO(gzip.compress(POOL.read_bytes())[:-20]))
    assert [each.code for each in last.errors] == ["damaged-file"]


def test_bad_arguments_raise_at_once():
    with pytest.raises(vcpgn.RecordError, match="unknown variant"):
        vcpgn.read_games(POOL, variant="Go")
    with pytest.raises(ValueError, match="xml"):
        vcpgn.write_games([], to="xml")


def test_the_table_of_fingerprints_keeps_them_all_as_it_grows():
    marks = [hashlib.md5(str(number).encode()).digest() for number in range(5000)]
    seen = Seen()
    assert [seen.earlier(mark, 7, game) for game, mark in enumerate(marks)] == [None] * 5000
    assert [seen.earlier(mark) for mark in marks] == [(7, game) for game in range(5000)]
