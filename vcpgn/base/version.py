"""The release, and whether this installation is compiled."""

VERSION = "0.1.0"


def build_kind() -> str:
    from vcpgn.base import results

    return "interpreted" if results.__file__.endswith(".py") else "compiled"
