"""Planning, saving and undoing imports, and writing exports."""
