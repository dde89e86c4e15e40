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
from concurrent.futures import ThreadPoolExecutor
from glob import glob
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

LIBRARY = "vcpgn.compiled"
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
# The modules that run for every move or game. The C compiler optimises their functions in full,
# and gives the rest only a quick pass, which takes a fifth of the time.
HOT = (
    "int_table squares move position gait pairs attacks legality castling resolve turns describe "
    "generate mechanic spelling tape runs lexer builder header parsed played walk reading "
    "traversal pgn notes board_index conditions lookout forced_captures formations fielders hits "
    "holds steps written"
)
# And these, whatever their module.
HOT_FUNCTIONS = (
    "_write_board _write_gap _write_number _write_castling write_fen write_turn_rows _write_count "
    "allows threatens judge add_fitting before_move apply after_move _plain_game game_for "
    "_may_be_drawn_out _squares _shape_of _is_rank _is_inner_file _run_end _direction _sign "
    "drain edges_of _goes_by _pushed _follow begin_turn may_end_turn"
)
# The path of an ordinary move, which is compiled as one function with no calls.
INLINED = (
    "_play_turn resolve resolve_outline _add_fitting _add_outlined _outlined_move outline_of "
    "_outlined_kind basic_move reaches checks permits exposes_king stirred_pieces play_step "
    "legality___apply move_pieces shift end_turn _number Builder___add add_step add_number "
    "IntTable___get"
)
# Where mypyc's code fails. Without these, every array access would seem too long to inline.
FAILURES = """
__attribute__((cold)) void CPy_AddTraceback(const char *, const char *, int, PyObject *);
__attribute__((cold)) void CPy_AttributeError(
    const char *, const char *, const char *, const char *, int, PyObject *);
__attribute__((cold)) void PyErr_SetNone(PyObject *);
__attribute__((cold)) void PyErr_SetString(PyObject *, const char *);
"""
NO_WARNINGS = ["-w", "-Wno-misleading-indentation"]
INLINING = [
    "--param=max-inline-insns-auto=100",
    "--param=inline-unit-growth=100",
    "--param=large-function-growth=1000",
]
FUNCTION = re.compile(r"(?ms)^(?!static)\w[^\n(;=]*?\bCPyDef_(\w+)\([^\n]*\) \{$.*?^\}$")
# The compiler cannot know that an index is nearly always within its array, and not negative.
BOUNDS_CHECK = re.compile(r"(= \(uint64_t\)\w+ < \(uint64_t\)\w+;\n    if) (\(\w+\))")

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


def is_among(function: str, names: str) -> bool:
    """mypyc puts a function's module and class before its name, each with three underscores."""
    return any(f"___{function}".endswith(f"___{name}") for name in names.split())


def is_hot(function: str) -> bool:
    in_hot_module = function.partition("___")[0] in HOT.split()
    return (in_hot_module and "__top_level__" not in function) or is_among(function, HOT_FUNCTIONS)


def move_out_hot_functions(source: Path, runtime: Path) -> Path:
    """Returns their new file. One that calls a static function has to stay with it."""
    text = source.read_text("utf-8")
    private = set(re.findall(r"(?m)^static .*?\b(CPyDef_\w+)\(", text))
    functions = []

    def take(function: re.Match[str]) -> str:
        if not is_hot(function[1]) or private.intersection(re.findall(r"CPyDef_\w+", function[0])):
            return function[0]
        hint = "inline __attribute__((always_inline)) " if is_among(function[1], INLINED) else ""
        functions.append(hint + BOUNDS_CHECK.sub(r"\1 (likely\2)", function[0]))
        return ""

    source.write_text(FUNCTION.sub(take, text), "utf-8")
    included = re.findall(r'(?m)^#include [<"](.*)\.[ch][>"]$', text)
    folders = (runtime, source.parent)
    headers = [name for name in included if any((at / f"{name}.h").exists() for at in folders)]
    hot = source.with_name("hot.c")
    includes = [f'#include "{name}.h"' for name in headers]
    hot.write_text("\n".join([*includes, FAILURES, *functions, ""]), "utf-8")
    return hot


class BuildInTwoParts(build_ext):
    def build_extension(self, extension: Extension) -> None:
        if sys.platform == "linux" and extension.name.startswith(LIBRARY):
            source = Path(extension.sources.pop())
            hot = move_out_hot_functions(source, Path(extension.include_dirs[0]))

            def compile_part(path: Path, flags: list[str]) -> str:
                return self.compiler.compile(
                    [str(path)],
                    output_dir=self.build_temp,
                    include_dirs=extension.include_dirs,
                    extra_postargs=extension.extra_compile_args + flags,
                )[0]

            with ThreadPoolExecutor(os.cpu_count()) as pool:
                parts = pool.map(compile_part, [hot, source], [INLINING, ["-Og"]])
                extension.extra_objects = list(parts)
        super().build_extension(extension)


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
        group_name=LIBRARY,
        target_dir=str(Path(SCRATCH, "c")),
    )
    for module in modules:
        # A warning from a compiler that is newer than mypyc must not stop an install, and
        # looking for warnings in so large a file takes longer than compiling it.
        if "-Werror" in module.extra_compile_args:
            module.extra_compile_args = [*module.extra_compile_args, *NO_WARNINGS]
    return modules


setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildInTwoParts},
    options={
        "build": {"build_base": str(Path(SCRATCH, "build"))},
        # The many small modules compile while the one large library does.
        "build_ext": {"parallel": os.cpu_count() or 1},
    },
)
