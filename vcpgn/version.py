"""The release, and whether this installation is compiled."""

VERSION = "0.1.0"


def build_kind() -> str:
    from vcpgn import squares

    return "interpreted" if squares.__file__.endswith(".py") else "compiled"
