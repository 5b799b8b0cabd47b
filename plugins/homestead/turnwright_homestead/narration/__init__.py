"""The game's wording: `events` for the log, `prompts` for the player to act, `reasons` for refusals."""
