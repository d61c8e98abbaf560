"""The search for golden replays.

It looks only at what a replay records: the set-up, the documented state and the replies. So its answer is the same on
every Python, and stays the same when the rules are rewritten without a change in what they do.
"""
