"""Bringing a league's history in from files, and writing it out again."""
