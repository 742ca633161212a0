"""The ways in which Moonshine may write the grammar's sentences: "4" and "for" for "four"."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, product

from assistant.builtin import read_rows

_MOST_SPELLINGS = 16  # of one sentence

_ROWS = [[word.replace("-", " ") for word in row] for row in read_rows("homophones.txt")]
_HOMOPHONES = {word: row for row in _ROWS for word in row}
_ANY = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, _HOMOPHONES))})(?!\S)")


@lru_cache(maxsize=10_000)  # a quest asks again for nearly all its sentences at each scene
def sound_key(words: str) -> str:
    """The same for all spellings of one sentence."""
    return _ANY.sub(lambda found: _HOMOPHONES[found[0]][0], words)


def prefixes_of(sentences: Iterable[str]) -> set[str]:
    """Every beginning of every spelling of `sentences`."""
    prefixes: set[str] = set()
    for sentence in sentences:
        choices = [_HOMOPHONES.get(word, [word]) for word in sentence.split()]
        for spelling in [sentence, *map(" ".join, islice(product(*choices), _MOST_SPELLINGS))]:
            prefixes.update(spelling[:end] for end in range(len(spelling) + 1))
    return prefixes
