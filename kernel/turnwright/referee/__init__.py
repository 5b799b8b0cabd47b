"""Real matches: checked moves, a log, undo, resignation, and what each seat is shown."""
