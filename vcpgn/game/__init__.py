"""The played game, and the only walk through it. This is where notation meets rules."""
