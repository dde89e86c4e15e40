"""The rules core: boards, movement, positions and turns. It names no variant."""
