"""Compile the busy modules with mypyc where a C compiler works.

Otherwise, or with VCPGN_INTERPRETED=1, the same source is installed to run interpreted.
"""

import atexit
import os
import re
import shutil
import sys
import sysconfig
import tempfile
from glob import glob
from pathlib import Path

from setuptools import Distribution, Extension, setup

COMPILED = [
    "base/int_table.py",
    "base/results.py",
    "rules/*.py",
    "notation/*.py",
    "mechanics/*.py",
    "variants/**/*.py",
    "registry/rule_sets.py",
    "game/*.py",
    "io/*cutter.py",
    "io/records.py",
    "selection/board_index.py",
    "selection/conditions.py",
    "selection/fingerprint.py",
    "selection/lookout.py",
    "selection/move_filter.py",
    "selection/retagging.py",
    "selection/selector.py",
    "selection/sifting.py",
    "selection/tag_filter.py",
    "formats/*.py",
    # A compiled class can have only compiled subclasses.
    "formats/page/moves.py",
    "commands/lint/checks/*.py",
    "commands/lint/linter.py",
    "commands/lint/notation.py",
    "commands/lint/subject.py",
    "commands/lint/tally.py",
    "commands/repair/changes.py",
    "commands/repair/script.py",
    "commands/repair/slips.py",
    "commands/repair/trial.py",
    "commands/summarise/facts.py",
    "commands/summarise/totals.py",
]
# These run once or only after a failure, or hold values that must pickle.
INTERPRETED = {
    "__init__.py",
    "advice.py",
    "armies.py",
    "betza.py",
    "blueprint.py",
    "board_svg.py",
    "board_text.py",
    "columns.py",
    "descriptive_faults.py",
    "design.py",
    "diagnostics.py",
    "dialect.py",
    "diff.py",
    "failures.py",
    "features.py",
    "game_grammar.py",
    "grammar.py",
    "hidden_moves.py",
    "hindrances.py",
    "json_reader.py",
    "lessons.py",
    "loose_setup.py",
    "markup.py",
    "moment.py",
    "novelties.py",
    "options.py",
    "parquet.py",
    "reasons.py",
    "spreadsheet.py",
    "strokes.py",
    "suggest.py",
    "values.py",
}
# The modules that run for every move. The C compiler inlines freely in them, and spends little
# time on the others.
HOT = (
    "int_table squares move position gait attacks legality resolve turns describe generate "
    "mechanic spelling tape runs lexer builder header parsed played walk traversal pgn "
    "board_index conditions lookout forced_captures formations fielders hits holds steps notes"
)
HOT_FUNCTIONS = "(?:fen|turn_rows)_+write"
# Where mypyc's code fails. Without these, every array access would seem too long to inline.
FAILURES = """
__attribute__((cold)) void CPy_AddTraceback(const char *, const char *, int, PyObject *);
__attribute__((cold)) void CPy_AttributeError(
    const char *, const char *, const char *, const char *, int, PyObject *);
__attribute__((cold)) void PyErr_SetNone(PyObject *);
__attribute__((cold)) void PyErr_SetString(PyObject *, const char *);
"""
INLINING = ["--param=max-inline-insns-auto=200", "--param=inline-unit-growth=100"]

# Nothing from an earlier build may find its way into this one.
SCRATCH = tempfile.mkdtemp(prefix="vcpgn-build-")
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)


def can_compile() -> bool:
    probe = Path(SCRATCH, "probe.c")
    probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    distribution = Distribution({"ext_modules": [Extension("probe", [str(probe)])]})
    command = distribution.get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(Path(SCRATCH, "probe"))
    try:
        distribution.run_command("build_ext")
    except Exception as error:
        print(f"vcpgn will run interpreted, since C does not compile here: {error}")
        return False
    return True


def mark_cold_functions(header: Path) -> None:
    hot = rf"CPyDef_(?:(?:{HOT.replace(' ', '|')})___(?!__top_level__)|{HOT_FUNCTIONS})"
    declaration = rf"(?m)^(extern [^(;]*?\b(?!{hot})CPy(?:Def|Py)_\w+\(.*\));$"
    text = re.sub(declaration, r"\1 __attribute__((cold));", header.read_text("utf-8"))
    # A module's top level runs once, and is a fifth of all the C.
    unoptimised = r'\1 __attribute__((optimize("O0")))'
    text = re.sub(r"(__top_level__\(void\)) __attribute__\(\(cold\)\)", unoptimised, text)
    header.write_text(text + FAILURES, "utf-8")


def extensions() -> list[Extension]:
    # An editable install stays interpreted, so that a stale extension never hides the source.
    if not {"bdist_wheel", "build", "build_ext", "install"} & set(sys.argv):
        return []
    if os.environ.get("VCPGN_INTERPRETED") == "1" or sys.implementation.name != "cpython":
        return []
    if sysconfig.get_config_var("Py_GIL_DISABLED") or not can_compile():
        return []
    from mypyc.build import mypycify

    paths = sorted(
        path for pattern in COMPILED for path in glob(f"vcpgn/{pattern}", recursive=True)
    )
    # Not the strict settings: a change in a library's annotations must not stop an install.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    flags.append(f"--cache-dir={SCRATCH}/mypy")
    modules = mypycify(
        [*flags, *(path for path in paths if Path(path).name not in INTERPRETED)],
        opt_level="2",
        debug_level="0",
        group_name="vcpgn.compiled",
        target_dir=str(Path(SCRATCH, "c")),
    )
    for module in modules:
        # A warning from a compiler that is newer than mypyc must not stop an install.
        module.extra_compile_args = [
            flag for flag in module.extra_compile_args if flag != "-Werror"
        ]
    if sys.platform == "linux":
        for header in Path(SCRATCH, "c").rglob("__native_internal_*.h"):
            mark_cold_functions(header)
        modules[0].extra_compile_args += INLINING
    return modules


setup(
    ext_modules=extensions(),
    options={
        "build": {"build_base": str(Path(SCRATCH, "build"))},
        # The many small modules compile while the one large library does.
        "build_ext": {"parallel": os.cpu_count() or 1},
    },
)
