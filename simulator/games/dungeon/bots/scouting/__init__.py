"""The remembering and path-finding that the dungeon's searching players share. It is fed by replies alone."""
