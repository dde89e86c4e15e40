"""The filters that `convert` and `summarise` share."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from vcpgn.game.played import PlayedGame
from vcpgn.registry.rule_sets import find_variant
from vcpgn.selection.tag_values import Date, date_of, rating


@lru_cache(maxsize=4096)
def _words(name: str) -> frozenset[str]:
    plain = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(each for each in plain if not unicodedata.combining(each))
    return frozenset(re.findall(r"\w+", unaccented))


def name_matches(wanted: str, name: str) -> bool:
    """Whether each word of `wanted` is a word of the name, whatever its case and accents."""
    words = _words(wanted)
    return words <= _words(name[:200]) if words else wanted == name


def _latest(date: Date) -> Date:
    return date[0], date[1] or 12, date[2] or 31


class Filters(NamedTuple):
    """A game must pass every filter, and passes a repeated one if it fits any of its values."""

    players: tuple[str, ...] = ()
    whites: tuple[str, ...] = ()
    blacks: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    min_elo: int = 0
    since: Date | None = None
    until: Date | None = None
    variants: tuple[str, ...] = ()
    tags: tuple[tuple[str, str], ...] = ()
    # Needs memory of earlier games, so the caller applies it.
    unique: bool = False

    def accepts(self, game: PlayedGame) -> bool:
        tags = game.parsed.values
        white, black = tags.get("White", ""), tags.get("Black", "")
        if self.players and not (self.is_chosen_player(white) or self.is_chosen_player(black)):
            return False
        if self.whites and not any(name_matches(each, white) for each in self.whites):
            return False
        if self.blacks and not any(name_matches(each, black) for each in self.blacks):
            return False
        if self.results and game.result not in self.results:
            return False
        if self.min_elo and self.min_elo > min(
            rating(tags.get("WhiteElo", "")), rating(tags.get("BlackElo", ""))
        ):
            return False
        if (self.since or self.until) and not self._may_be_in_period(date_of(tags)):
            return False
        if self.variants and not any(_is_variant(game, name) for name in self.variants):
            return False
        return not self.tags or all((name, tags.get(name)) in self.tags for name, _ in self.tags)

    def is_chosen_player(self, name: str) -> bool:
        return any(name_matches(each, name) for each in self.players)

    def _may_be_in_period(self, date: Date) -> bool:
        if not date[0] or (self.since and _latest(date) < self.since):
            return False
        return not self.until or date <= _latest(self.until)


def _is_variant(game: PlayedGame, name: str) -> bool:
    variant, implied = find_variant(name)
    return variant.name == game.rule_set.name and implied.items() <= game.rule_set.options.items()
