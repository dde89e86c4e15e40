"""Choose among games: by their tags, and by whether they have been seen before."""
