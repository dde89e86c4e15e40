"""Which checks run, from the command line and from a configuration file."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from vcpgn.catalogue import GROUPS, catalogue, unknown_code
from vcpgn.diagnostics import WARNING, listed, quoted

_LIST_KEYS = ("select", "extend-select", "ignore")


class Settings(NamedTuple):
    # None leaves the choice to the next source: the file, and then the default set.
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    statistics: bool | None = None

    def apply_to(self, codes: frozenset[str]) -> frozenset[str]:
        """Raises ValueError for a name that is no code or group."""
        chosen = set(codes) if self.select is None else _expand(self.select)
        errors = [name for name in self.ignore if name in catalogue() and not _expand((name,))]
        if errors:
            raise ValueError(f"{errors[0]} is an error, and only warnings can be ignored")
        return frozenset((chosen | _expand(self.extend_select)) - _expand(self.ignore))


def default_codes() -> frozenset[str]:
    return frozenset(_expand(("default",)))


def _expand(names: tuple[str, ...]) -> set[str]:
    warnings = [entry for entry in catalogue().values() if entry.severity == WARNING]
    codes: set[str] = set()
    for name in names:
        if name not in catalogue() and name not in ("all", "default", *GROUPS):
            raise ValueError(unknown_code(name))
        codes.update(
            entry.code
            for entry in warnings
            if name in ("all", entry.code, entry.group) or (name == "default" and entry.default)
        )
    return codes


def find_configuration(folders: list[Path]) -> Settings:
    """The nearest file in or above the first folder that has one. Raises ValueError."""
    for start in folders:
        for folder in [start.resolve(), *start.resolve().parents]:
            for path in (folder / "vcpgn.toml", folder / "pyproject.toml"):
                settings = read_configuration(path) if path.is_file() else None
                if settings is not None:
                    return settings
    return Settings()


def read_configuration(path: Path) -> Settings | None:
    """None for a pyproject.toml that says nothing of vcpgn."""
    shared = path.name == "pyproject.toml"
    data = path.read_bytes()
    if shared and b"vcpgn" not in data:
        return None
    try:
        document = tomllib.loads(data.decode("utf-8-sig"))
        tools = document.get("tool")
        table = tools.get("vcpgn") if isinstance(tools, dict) else None
        if table is None and shared:
            return None
        settings = _from_table(document if table is None else table)
        settings.apply_to(frozenset())
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return settings


def _from_table(table: Any) -> Settings:
    if not isinstance(table, dict):
        raise ValueError("tool.vcpgn must be a table")
    for key, value in table.items():
        if key in _LIST_KEYS:
            if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
                raise ValueError(f'{key} must be a list of codes, such as ["check-mark"]')
        elif key != "statistics":
            known = listed([*_LIST_KEYS, "statistics"], "and")
            raise ValueError(f"unknown setting {quoted(key)}; the settings are {known}")
        elif not isinstance(value, bool):
            raise ValueError("statistics must be true or false")
    return Settings(
        tuple(table["select"]) if "select" in table else None,
        tuple(table.get("extend-select", ())),
        tuple(table.get("ignore", ())),
        table.get("statistics"),
    )
