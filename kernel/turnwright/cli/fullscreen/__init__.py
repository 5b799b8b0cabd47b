"""`turnwright play` as a full-screen program. It draws from a store's JSON, and knows no game."""
