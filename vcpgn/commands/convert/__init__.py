"""`vcpgn convert`."""
