"""Telling members of rounds and results, by mail and in the league's chat."""
