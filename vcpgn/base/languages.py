"""The piece letters of each language, and the figurines."""

from dataclasses import dataclass, field
from typing import Final

ENGLISH_LETTERS: Final = "KQRBN"
WHITE_FIGURINES: Final = dict(zip("KQRBNP", "♔♕♖♗♘♙", strict=True))
BLACK_FIGURINES: Final = dict(zip("KQRBNP", "♚♛♜♝♞♟", strict=True))


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    own_name: str
    # King, queen, rook, bishop and knight, separated by spaces.
    spelled: str
    # What a game that is not UTF-8 is taken to be.
    legacy_encoding: str = "cp1252"
    # Spellings that are read but never written, with the English letter of each.
    lookalikes: dict[str, str] = field(default_factory=dict, compare=False)

    @property
    def letters(self) -> dict[str, str]:
        """This language's letter for each English one."""
        return dict(zip(ENGLISH_LETTERS, self.spelled.split(), strict=True))

    def __reduce__(self) -> tuple[object, tuple[str]]:
        # A worker gets its own copy of the same entry, so `is ENGLISH` holds there too.
        return language_named, (self.code,)

    def clash(self, extra_letters: str) -> str:
        """The first of a variant's own piece letters that this language uses, if any."""
        return next((letter for letter in extra_letters if letter in self.spelled.split()), "")


ENGLISH: Final = Language("en", "English", "English", "K Q R B N")

# When several languages fit a word, the earlier one is named first.
LANGUAGES: Final = (
    ENGLISH,
    Language("de", "German", "Deutsch", "K D T L S"),
    Language("fr", "French", "Français", "R D T F C"),
    Language("es", "Spanish", "Español", "R D T A C"),
    Language("it", "Italian", "Italiano", "R D T A C"),
    Language("nl", "Dutch", "Nederlands", "K D T L P"),
    Language(
        "ru",
        "Russian",
        "Русский",
        "Кр Ф Л С К",
        "cp1251",
        # Typists mix in the Latin letters that look the same.
        {"Kp": "K", "Кp": "K", "Kр": "K", "K": "N", "C": "B"},
    ),
    Language("pt", "Portuguese", "Português", "R D T B C"),
    Language("pl", "Polish", "Polski", "K H W G S", "cp1250"),
    Language("cs", "Czech", "Čeština", "K D V S J", "cp1250"),
    Language("hu", "Hungarian", "Magyar", "K V B F H", "cp1250"),
    Language("ro", "Romanian", "Română", "R D T N C", "cp1250"),
    Language("fi", "Finnish", "Suomi", "K D T L R"),
    Language("sv", "Swedish", "Svenska", "K D T L S"),
    Language("da", "Danish", "Dansk", "K D T L S"),
    Language("no", "Norwegian", "Norsk", "K D T L S"),
)

_BY_NAME: Final = {
    name.casefold(): language
    for language in LANGUAGES
    for name in (language.code, language.name, language.own_name)
}


def find_language(name: str) -> Language | None:
    """Look up `de`, `de-AT`, `German` or `Deutsch`."""
    return _BY_NAME.get(name.strip().casefold().replace("_", "-").partition("-")[0])


def language_named(name: str) -> Language:
    """Like `find_language`, for a name that the user chose and that must exist."""
    language = find_language(name)
    if language is None:
        known = ", ".join(each.code for each in LANGUAGES)
        raise ValueError(f"unknown language '{name}'; choose from {known}")
    return language
