"""Games and saved runs as pages, text and tables."""
