"""`vcpgn search`."""
