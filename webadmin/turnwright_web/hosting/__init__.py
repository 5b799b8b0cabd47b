"""Running a league's server: serving, background work, limits and backups."""
