"""The bundled variants: a TOML file each, and Python for a rule that no other variant shares."""
