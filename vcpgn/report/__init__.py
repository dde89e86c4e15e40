"""Diagnostics, boards and statistics as text, JSON, HTML and SVG."""
