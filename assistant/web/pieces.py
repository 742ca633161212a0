"""The heroes and monsters as the screen names them, and which of them a command is about."""

import re
from collections.abc import Mapping

from assistant.english import ORDINALS
from assistant.game.moves import Command
from assistant.game.view import View

Piece = Mapping[str, object]


def spaced(name: object) -> str:
    return str(name).replace("_", " ")


def titled_heroes(view: View) -> list[Piece]:
    """Each with its `title`. Two of a kind also get a `twin` number, as colour is not enough."""
    heroes = view.heroes
    titled: list[Piece] = []
    for seat, hero in enumerate(heroes):
        twins = [n for n, other in enumerate(heroes) if other["kind"] == hero["kind"]]
        twin = twins.index(seat) + 1 if len(twins) > 1 else None
        title, hp = hero["name"] or spaced(hero["hero"]), hero["max_hp" if view.rested else "hp"]
        titled.append({**hero, "title": title, "twin": twin, "hp": hp})
    return titled


def titled_monsters(view: View, names: Mapping[str, str]) -> list[Piece]:
    """Each with its `title`, and with the `twin` number that its label or its place gives it."""
    monsters = view.monsters
    titled: list[Piece] = []
    for place, monster in enumerate(monsters):
        kind = str(monster["monster"])
        title = str(monster.get("label", spaced(kind)))
        rest = title.replace(spaced(kind), "").strip()
        twin = int(rest) if re.fullmatch("[0-9]+", rest) else None
        twin = ORDINALS.index(rest) + 1 if rest in ORDINALS else twin
        title = names.get(kind, spaced(kind)) if twin or not rest else title
        alike = [n for n, other in enumerate(monsters) if other["monster"] == kind]
        if alike[1:] and any("label" not in monsters[n] for n in alike):
            twin = alike.index(place) + 1
        titled.append({**monster, "title": title, "twin": twin, "face": view.faces.get(place)})
    return titled


def is_about(command: Command, piece: Piece) -> bool:
    """Twin monsters are told apart by a word of their labels: "wolf 2", "second wolf"."""
    if "hero" in piece:
        return (command.word("hero"), command.word("colour")) == (piece["kind"], piece["colour"])
    told_apart = command.word("twin") in (
        None,
        str(piece.get("twin")),
        *str(piece.get("label")).split(),
    )
    return told_apart and command.word("monster") == piece["monster"]
