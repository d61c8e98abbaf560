"""One match: seating its players, playing it, recording it and checking the record."""
