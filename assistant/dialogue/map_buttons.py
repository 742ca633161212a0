"""The buttons that put Raven's map right: who is in which room, and how the rooms join."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, permutations

from assistant.dialogue.chat import button_words, name_of
from assistant.dialogue.reply import ChatOption
from assistant.dialogue.state import DialogueState
from assistant.english import without_article
from assistant.game.moves import Command
from assistant.game.view import Label, Room, View
from assistant.language.phrasebook import Phrasebook


def map_corrections(state: DialogueState, book: Phrasebook, view: View) -> list[ChatOption]:
    """One group, or none if there is nothing that could be put right."""
    active, rooms, any_door = state.active, view.rooms, Command.of("door", room=1, beside=0)
    if not (active and any_door in book.wordings and active.game.allows(active.state, any_door)):
        return []
    if state.answers():
        return []
    pairs = [*permutations(range(len(rooms)), 2)]
    doors = [Command.of("door", room=a, beside=b) for a, b in pairs if b not in rooms[a].joins]
    walls = [Command.of("wall", room=a, beside=b) for a, b in pairs if b in rooms[a].joins]
    has_loop = len(walls) >= 2 * len(rooms)  # without one, any wall would cut a room off
    walls = [wall for wall in walls if has_loop and active.game.allows(active.state, wall)]
    words = button_words()["map"]
    joins = [
        *_group(Label(**words["door"]), _joins(book, rooms, doors)),
        *_group(Label(**words["wall"]), _joins(book, rooms, walls)),
    ]
    return _group(Label(**words["map"]), _figures(state, book, view), joins)


def _group(label: Label, *rows: Iterable[ChatOption]) -> list[ChatOption]:
    filled = [row for row in map(list, rows) if row]
    return [ChatOption(label, rows=filled)] if filled else []


def _label(room: Room) -> Label:
    return Label(without_article(room.name), room.picture)


def _option(book: Phrasebook, room: Room, command: Command) -> ChatOption:
    return ChatOption(_label(room), book.sentence(command), command)


def _figures(state: DialogueState, book: Phrasebook, view: View) -> Iterator[ChatOption]:
    """Each hero and each kind of monster, and then the room that it is really in."""
    figures = {
        hero.named_in("place"): Label(hero.name or hero.id.replace("_", " "), hero.kind)
        for hero in state.heroes
        if hero.playing
    }
    for place, piece in enumerate(view.monsters):
        kind = str(piece["monster"])
        label = Label(str(piece.get("label", name_of(kind, state))), view.faces.get(place, kind))
        figures.setdefault(Command.of("place", monster=kind), label)
    for who, label in figures.items():
        rooms = (_option(book, room, who.but(room=n)) for n, room in enumerate(view.rooms))
        yield from _group(label, rooms)


def _joins(
    book: Phrasebook, rooms: Sequence[Room], commands: Sequence[Command]
) -> Iterator[ChatOption]:
    """A room, and then each room that it can be joined to, or parted from."""
    for number, own in groupby(commands, lambda command: command.number("room")):
        others = (_option(book, rooms[command.number("beside")], command) for command in own)
        yield from _group(_label(rooms[number]), others)
