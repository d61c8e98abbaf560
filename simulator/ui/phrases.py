"""What a player may have meant by a line that is no command."""

import re
from collections.abc import Mapping
from itertools import product

FILLERS = frozenset(("the", "to", "an", "a", "please"))
SHORTEST_GUESS = 3  # letters; a shorter word is one slip away from too many others
MOST_WORDS = 4


def words_of(line: str) -> list[str]:
    return [word for word in re.sub(r"[.!]+$", "", line.strip().lower()).split() if word not in FILLERS]


def meaning_of(line: str, meanings: Mapping[str, str]) -> str | None:
    """`meanings` are by phrase, in lower case."""
    return meanings.get(" ".join(line.lower().split())) or meanings.get(" ".join(words_of(line)))


def guess(line: str, meanings: Mapping[str, str]) -> str | None:
    """The one meaning that mending slips of the finger can give.

    Every typed word must be accounted for, and none that is known is changed, so no guess reverses what was asked.
    """
    typed, known = words_of(line), {word for phrase in meanings for word in phrase.split()}
    if len(typed) > MOST_WORDS:
        return None
    choices = [[word] if word in known else [other for other in known if _could_be(word, other)] for word in typed]
    found = {words: meanings[phrase] for words in product(*choices) if (phrase := " ".join(words)) in meanings}
    # A first letter is seldom mistyped, and "unable" is no "enable".
    is_likely = any(all(a[0] in b[:2] for a, b in zip(typed, words, strict=True)) for words in found)
    return next(iter(found.values())) if is_likely and len(set(found.values())) == 1 else None


def is_unfinished(line: str, meanings: Mapping[str, str]) -> bool:
    """Whether it is the first words of a phrase."""
    begun = " ".join(words_of(line)) + " "
    return any(phrase.startswith(begun) for phrase in meanings)


def _could_be(typed: str, word: str) -> bool:
    """Whether it is the word's beginning, or the word with one letter wrong, missing, added or out of place."""
    if len(typed) < SHORTEST_GUESS:
        return False
    same = next((index for index, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), len(word))
    rest, wanted = typed[same:], word[same:]
    is_swap = rest[:2] == wanted[1::-1] and rest[2:] == wanted[2:]
    return word.startswith(typed) or is_swap or rest[1:] in (wanted, wanted[1:]) or rest == wanted[1:]
