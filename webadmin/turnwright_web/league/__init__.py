"""Players, results, seasons and ratings, with the admin and the commands that run a league."""
