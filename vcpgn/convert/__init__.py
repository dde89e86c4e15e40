"""Write replayed games as PGN, JSON, CSV or FEN."""
