"""Many matches: scenarios, workers and statistics."""
