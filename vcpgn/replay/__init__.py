"""The one place where syntax meets rules."""
