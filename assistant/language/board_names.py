"""The words that stand for one room or one piece of an atlas, such as "the toffee one"."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from assistant.builtin import GRAMMARS
from assistant.english import without_article
from assistant.game.atlas import Names, Piece
from assistant.language.matcher.lexicon import lexicon, words
from assistant.language.phrasebook import Phrasebook
from assistant.language.typed import plain_words


@cache
def word_lists() -> dict[str, Any]:
    return tomllib.loads((GRAMMARS / "board.toml").read_text("utf-8"))


def bare(name: str) -> str:
    return without_article(plain_words(name))


def telling_words(name: str) -> list[str]:
    """Those of its words that could stand for the whole name."""
    dull = words("function_words") | {*word_lists()["names"]["never_alone"]}
    return [word for word in bare(name).split() if word not in dull]


def _forms(names: Iterable[str]) -> Iterator[str]:
    """Each, with and without a last "s"."""
    for name in filter(None, names):
        yield from (name, name.removesuffix("s") if name.endswith("s") else f"{name}s")


def _unshared(*ranks: Sequence[Iterable[str]]) -> dict[str, int]:
    """Each name to the one place that has it in the first rank where any does."""
    owners: dict[str, set[int]] = {}
    for rank in ranks:
        found = defaultdict(set)
        for place, names in enumerate(rank):
            for name in _forms(names):
                found[name].add(place)
        owners = found | owners
    return {name: min(places) for name, places in owners.items() if len(places) == 1}


@lru_cache(maxsize=4)
def of_rooms(rooms: tuple[Names, ...]) -> dict[str, int]:
    """By a whole name, any telling word of it, or another name. None means two rooms."""
    return _unshared(
        [[bare(names[0])] for names in rooms],
        [telling_words(names[0]) for names in rooms],
        [[*map(bare, names[1:])] for names in rooms],
    )


@lru_cache(maxsize=4)
def plainly_rooms(rooms: tuple[Names, ...]) -> dict[str, int]:
    """Only by a whole name or its last word, which can hardly mean anything else."""
    sure = {name for own, *_ in rooms for name in _forms([bare(own), bare(own).split(" ")[-1]])}
    return {name: room for name, room in of_rooms(rooms).items() if name in sure}


def of_pieces(pieces: Sequence[Piece], book: Phrasebook) -> dict[str, int]:
    """Each name, with no article, to its piece's place in the list."""
    table: dict[str, int] = {}
    for place, piece in enumerate(pieces):
        for name in filter(None, map(bare, piece.names)):
            table.setdefault(name, place)
    for place, piece in enumerate(pieces):
        for name in _in_the_book(piece, book):
            table.setdefault(name, place)
    return table


def _in_the_book(piece: Piece, book: Phrasebook) -> Iterator[str]:
    kind, colour = piece.about.word("hero"), piece.about.word("colour")
    for value, wording in book.fillings.get("hero", ()):
        if value == kind:
            yield plain_words(f"{colour} {wording}" if colour else wording)
    if monster := piece.about.word("monster"):
        wordings = [wording for value, wording in book.fillings["monster"] if value == monster]
        sounds = [sound for wording in wordings for sound in book.grammar.sounds(wording)]
        aliases = [a for a in lexicon().aliases.get(monster, ()) if a[:3] == monster[:3]]
        yield from _forms(map(plain_words, [*wordings, *sounds, *aliases]))
