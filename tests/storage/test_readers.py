import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.storage.readers import READERS, read

AWKWARD = [b"", b"-1", b"0", b"1e999", b"3.9", b"9" * 5000, b"true", b"null", b"[]", b"{}", b'""', b'"\\ud800"', b"\0"]
AWKWARD += [each.encode() for each in ("²", "٣", "İ", "\r", "\n", "\u2028", "\ufeff", "\x1b[2J")]


@st.composite
def mutated(draw, samples):
    """A sample with a few of its words or signs replaced, which gets deeper than noise does."""
    pieces = re.findall(rb'"[^"]*"|\w+|.', draw(st.sampled_from(samples)), re.DOTALL)
    for _ in range(draw(st.integers(1, 3))):
        replacement = st.sampled_from(AWKWARD) | st.sampled_from(pieces) | st.binary(max_size=3)
        pieces[draw(st.integers(0, len(pieces) - 1))] = draw(replacement)
    return b"".join(pieces)


@pytest.mark.parametrize("name", READERS)
@settings(max_examples=300)
@given(data=st.data())
def test_any_input_gives_a_value_or_our_own_error(name, data):
    samples = READERS[name][1]
    read(name, data.draw(mutated(samples) | mutated(samples) | st.binary() | st.text().map(str.encode)))
