"""The variants. Each file here that exports `VARIANT` is one, and is found by its presence."""

import importlib
import pkgutil
import re
from dataclasses import dataclass
from functools import cache, lru_cache

from vcpgn.diagnostics import RecordError, listed, quoted
from vcpgn.rules.core import Rules
from vcpgn.rules.features import Variant
from vcpgn.rules.fen import read_fen, write_fen
from vcpgn.rules.position import Position
from vcpgn.rules.shortcut import suits_shortcut

# The variant of a game that names none.
DEFAULT_VARIANT = "Standard"


@dataclass(frozen=True, eq=False)
class RuleSet:
    """A variant with a value for each of its options."""

    variant: Variant
    options: dict[str, str]
    rules: Rules
    # Shared by every game: copy it before playing.
    start: Position
    # The options that depart from the defaults, as a VariantOptions tag gives them.
    options_text: str
    # Such as "Billiards cushion=halb".
    label: str
    has_shortcut: bool

    def start_fen(self) -> str:
        return write_fen(self.rules, self.start)


@cache
def all_variants() -> tuple[Variant, ...]:
    """The default variant, then the others by name."""
    modules = [
        importlib.import_module(f"{__name__}.{module.name}")
        for module in pkgutil.iter_modules(__path__)
    ]
    found = [module.VARIANT for module in modules if hasattr(module, "VARIANT")]
    return tuple(sorted(found, key=lambda each: (each.name != DEFAULT_VARIANT, each.name)))


def _name_key(name: str) -> str:
    return re.sub(r"[\s_\-\u2010-\u2015]", "", name).casefold()


@cache
def _names() -> dict[str, tuple[Variant, dict[str, str]]]:
    return {
        _name_key(name): (variant, implied)
        for variant in all_variants()
        for name, implied in {variant.name: {}, **variant.aliases}.items()
    }


def find_variant(name: str) -> tuple[Variant, dict[str, str]]:
    """The variant with this name, and the options that the name implies."""
    found = _names().get(_name_key(name) or _name_key(DEFAULT_VARIANT))
    if found is None:
        import difflib

        close = difflib.get_close_matches(_name_key(name)[:40], _names(), 1, 0.75)
        known = listed([variant.name for variant in all_variants()], "and")
        advice = f"did you mean {_names()[close[0]][0].name}?" if close else f"vcpgn knows {known}"
        raise RecordError("unknown-variant", f"unknown variant {quoted(name)}; {advice}")
    return found


def find_rule_set(name: str = "", options: str = "") -> RuleSet:
    """The rules that a Variant and a VariantOptions tag name. Raises RecordError."""
    # Padded tags must not fill the cache with long keys.
    find = _find_cached if len(name) + len(options) < 200 else _find
    return find(name, options)


def _find(name: str, options: str) -> RuleSet:
    variant, implied = find_variant(name)
    chosen = _read_options(variant, options, dict(implied))
    values = tuple(chosen.get(option.key, option.choices[0]) for option in variant.options)
    return _build(variant.name, values)


_find_cached = lru_cache(maxsize=64)(_find)


def _read_options(variant: Variant, text: str, chosen: dict[str, str]) -> dict[str, str]:
    known = {option.key: option for option in variant.options}
    tight = re.sub(r" ?([=,]) ?", r"\1", " ".join(text.split()))
    for setting in tight.split():
        key, equals, value = setting.partition("=")
        option = known.get(key.lower())
        if option is None:
            has = f"its options are {listed(known, 'and')}" if known else "it has no options"
            raise RecordError("bad-option", f"{variant.name} has no option {quoted(key)}; {has}")
        if not equals:
            example = f"{option.key}={option.choices[0]}"
            raise RecordError("bad-option", f"{option.key} needs a value, as in {example}")
        value = option.canonical(value)
        if chosen.setdefault(option.key, value) != value:
            both = f"both {chosen[option.key]} and {value}"
            raise RecordError("bad-option", f"{option.key} is set to {both}")
    return chosen


@lru_cache(maxsize=24)
def _build(name: str, values: tuple[str, ...]) -> RuleSet:
    variant, _ = find_variant(name)
    pairs = list(zip(variant.options, values, strict=True))
    options = {option.key: value for option, value in pairs}
    rules = variant.build(options)
    text = " ".join(f"{each.key}={value}" for each, value in pairs if value != each.choices[0])
    start = read_fen(rules, rules.start_fen)
    return RuleSet(
        variant, options, rules, start, text, f"{name} {text}".strip(), suits_shortcut(rules)
    )
