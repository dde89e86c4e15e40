"""Chess960: the first rank is shuffled, and castling ends on the usual squares."""

from typing import Final

from vcpgn.rules.core import Rules
from vcpgn.rules.features import Variant
from vcpgn.variants.standard import Standard


def _build(options: dict[str, str]) -> Rules:
    rules = Standard()
    rules.free_castling = True
    return rules


VARIANT: Final = Variant(
    name="Chess960",
    summary="Chess from a shuffled first rank, which the FEN tag gives.",
    inventor="Bobby Fischer",
    build=_build,
    aliases={"Fischerandom": {}, "Fischer Random": {}},
)
