"""Imports point down the layers, and each library and variant stays where it belongs."""

import ast
import re

import pytest
from support import ROOT

from vcpgn.catalogue import catalogue
from vcpgn.variants import DEFAULT_VARIANT, all_variants

# From the top. A module may import from its own layer and those below it.
LAYERS = [
    "__init__ __main__",
    "cli api",
    "tasks",
    "report",
    "lint",
    "convert summary",
    "selection archive",
    "replay",
    "syntax variants",
    "rules",
    "catalogue diagnostics languages limits results spreadsheet squares version written",
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}
BASE = len(LAYERS) - 1
HOMES = {
    "typer": "cli",
    "tabulate": "report",
    "tqdm": "report",
    "pyparsing": "syntax",
    "chess": None,
}
MODULES = sorted((ROOT / "vcpgn").rglob("*.py"))


def part_of(path):
    return path.relative_to(ROOT / "vcpgn").parts[0].removesuffix(".py")


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(ROOT)))
def test_imports_point_down(path):
    own = part_of(path)
    for name in imports_of(path):
        assert HOMES.get(name[0], own) == own
        if name[0] == "vcpgn" and name[1] != own:
            assert DEPTH[name[1]] > DEPTH[own] or DEPTH[own] == DEPTH[name[1]] == BASE, name
            # The grammar knows no board, and only the registry knows the variants' files.
            assert own != "syntax" or DEPTH[name[1]] == BASE
            assert name[1] != "variants" or (
                len(name) == 3 and not (ROOT / f"vcpgn/variants/{name[2]}.py").exists()
            )


def test_the_core_names_no_variant():
    names = [
        variant.name.split()[-1] for variant in all_variants() if variant.name != DEFAULT_VARIANT
    ]
    pattern = rf"\b(?:{'|'.join(names)})\b"
    for path in MODULES:
        if part_of(path) in ("rules", "syntax", "replay", "archive", "convert", "summary"):
            assert not re.findall(pattern, path.read_text("utf-8"), re.IGNORECASE), path


def test_the_catalogue_has_exactly_the_codes_that_the_source_uses():
    source = "".join(path.read_text("utf-8") for path in MODULES)
    calls = r'(?:\.report|\.warn\w*|RecordError|Finding)\(\s*"([a-z0-9-]+)"|faults\["([a-z-]+)"\]'
    assert {one or other for one, other in re.findall(calls, source)} <= set(catalogue())
    assert [code for code in catalogue() if f'"{code}"' not in source] == []
