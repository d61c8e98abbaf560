"""What the matches came to."""
