"""From the text of one game to its tree. Nothing here knows a board."""
