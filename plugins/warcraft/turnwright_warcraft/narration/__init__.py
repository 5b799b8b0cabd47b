"""All that players read during a match: events, prompts and refusals. Nothing here decides or changes anything."""
