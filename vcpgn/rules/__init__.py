"""The engine: boards, movement, positions and turns. It names no variant and no mechanic."""
