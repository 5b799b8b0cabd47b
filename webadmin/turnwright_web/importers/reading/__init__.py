"""Readers that turn a file's bytes into plays. They use no database and no Django."""
