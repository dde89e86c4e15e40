"""What several commands share: options, streams, progress and counts."""
