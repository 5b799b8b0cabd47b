"""Every change to a match, and every reading of one that must keep its secrets."""
