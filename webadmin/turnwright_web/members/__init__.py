"""What members use on their phones: joining, and their own page."""
