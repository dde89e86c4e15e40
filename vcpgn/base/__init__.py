"""What every layer needs: diagnostics, languages, limits and results."""
