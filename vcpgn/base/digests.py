"""Short names for long contents."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hashlib import blake2b


def digest_of(data: bytes, size: int) -> "blake2b":
    # Loading it takes time and 4 MiB, and most runs have no need.
    from hashlib import blake2b

    return blake2b(data, digest_size=size)
