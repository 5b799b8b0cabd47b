"""Every change to a card set or a playtest."""
