"""The characters that are never shown as they are. A fixed list is the same on every Python."""

import re

CONTROL = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # these steer a terminal
    r"\u2028\u2029"  # these break a line
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # these reorder one: Unicode's Bidi_Control
    r"\ud800-\udfff]"  # UTF-8 cannot hold these
)
