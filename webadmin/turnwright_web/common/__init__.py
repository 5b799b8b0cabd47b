"""What every app shares: permissions, the log, the site's settings, and the admin's frame and base classes."""
