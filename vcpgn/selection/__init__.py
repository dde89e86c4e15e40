"""Choose, name, order and combine games."""
