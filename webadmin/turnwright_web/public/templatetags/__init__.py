"""Template helpers of the public pages."""
