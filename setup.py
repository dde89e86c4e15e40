"""Compile the hot modules with mypyc where a C compiler works.

Otherwise, or with VCPGN_INTERPRETED=1, the same source is installed to run interpreted.
"""

import atexit
import os
import shutil
import sys
import sysconfig
import tempfile
from glob import glob
from pathlib import Path

from setuptools import Distribution, Extension, setup

HOT = [
    "squares.py",
    "written.py",
    "results.py",
    "rules/*.py",
    "variants/*.py",
    "syntax/*.py",
    "replay/*.py",
    "archive/*cutter.py",
    "archive/records.py",
    "selection/fingerprint.py",
    "convert/*.py",
    "lint/checks/*.py",
    "lint/linter.py",
    "lint/notation.py",
    "lint/subject.py",
    "lint/tally.py",
    "summary/facts.py",
    "summary/totals.py",
]
# These run once or only after a failure, or hold values that must pickle.
COLD = {
    "__init__.py",
    "advice.py",
    "failures.py",
    "features.py",
    "grammar.py",
    "json_tree.py",
    "options.py",
    "reasons.py",
    "route.py",
    "suggest.py",
}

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


def extensions() -> list[Extension]:
    # An editable install stays interpreted, so that a stale extension never hides the source.
    if not {"bdist_wheel", "build", "build_ext", "install"} & set(sys.argv):
        return []
    if os.environ.get("VCPGN_INTERPRETED") == "1" or sys.implementation.name != "cpython":
        return []
    if sysconfig.get_config_var("Py_GIL_DISABLED") or not can_compile():
        return []
    from mypyc.build import mypycify

    paths = sorted(path for pattern in HOT for path in glob(f"vcpgn/{pattern}"))
    # Not the strict settings: a change in a library's annotations must not stop an install.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    flags.append(f"--cache-dir={SCRATCH}/mypy")
    modules = mypycify(
        [*flags, *(path for path in paths if Path(path).name not in COLD)],
        opt_level="3",
        debug_level="0",
        group_name="vcpgn.compiled",
        target_dir=str(Path(SCRATCH, "c")),
    )
    for module in modules:
        # A warning from a compiler that is newer than mypyc must not stop an install.
        module.extra_compile_args = [
            flag for flag in module.extra_compile_args if flag != "-Werror"
        ]
    return modules


setup(ext_modules=extensions(), options={"build": {"build_base": str(Path(SCRATCH, "build"))}})
