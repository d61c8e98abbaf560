"""Users' typed bots as machine code. Each is compiled by itself, and called from the one kernel of its game."""
