"""Let Ctrl-C and other signals through to a long compiled loop."""

from typing import Final

# A loop heeds them whenever its count has none of these bits.
SELDOM: Final = 0xFFF


def heed_signals() -> None:
    """It must stay interpreted: Python runs the handlers on entering such a function."""
