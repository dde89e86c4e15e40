"""`vcpgn repair`, and the hints that `validate` takes from it."""
