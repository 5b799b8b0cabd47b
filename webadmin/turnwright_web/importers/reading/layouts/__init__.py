"""A reader for each layout that a sheet can have."""
