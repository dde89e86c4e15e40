"""From the text of a game to its tape. Nothing here knows a board."""
