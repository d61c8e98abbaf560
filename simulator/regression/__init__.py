"""Tools for golden replays: covering the rules, comparing two games, and shrinking one."""
