"""Card sets: a league's own versions of a game's content."""
