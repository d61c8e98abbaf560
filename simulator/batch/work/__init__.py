"""Playing chunks of matches: on threads, in processes or on a cluster."""
