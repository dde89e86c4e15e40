"""`vcpgn variants`."""
