"""A tournament: one scenario in which every entrant meets every other in both seats."""
