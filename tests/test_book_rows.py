"""Opening books that a spreadsheet has saved."""

import pytest
from support import games

PLAIN = "eco\tname\tpgn\nB20\tSicilian, Old\t1. e4 c5\n"


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (PLAIN.replace("\n", "\r").encode(), "Sicilian, Old"),
        (PLAIN.encode("utf-16"), "Sicilian, Old"),
        (f"My book\t\t\n\n{PLAIN}".encode(), "Sicilian, Old"),
        (PLAIN.replace("\t", ";").encode(), "Sicilian, Old"),
        (b'"eco","name","pgn"\n"B20","Sicilian,\nOld","1. e4 c5"\n', "Sicilian, Old"),
        (PLAIN.replace("Sicilian, Old", '"The ""Old"" one"').encode(), 'The "Old" one'),
        (PLAIN.replace("Sicilian, Old", '"Old" one').encode(), '"Old" one'),
    ],
)
@pytest.mark.parametrize("file", ["book.tsv", "book.csv"])
def test_a_book_from_a_spreadsheet(tmp_path, file, data, name):
    (tmp_path / file).write_bytes(data)
    [game] = games("1. e4 c5 *", "--openings", tmp_path / file)
    assert game["tags"] == {"ECO": "B20", "Opening": name}
