"""Files: text, replays and saved runs."""
