"""The buttons that put Raven's map right: who is in which room, and how the rooms join."""

from collections.abc import Iterable, Iterator

from assistant.dialogue.chat import button_words, name_of
from assistant.dialogue.reply import ChatOption
from assistant.dialogue.state import DialogueState
from assistant.english import without_article
from assistant.game.moves import Command
from assistant.game.view import Label, Room, View


def map_corrections(state: DialogueState, view: View) -> list[ChatOption]:
    """One group, or none if there is nothing that could be put right."""
    if not view.rooms[1:] or state.answers():
        return []
    words = button_words()["map"]
    joins = [
        *_group(Label(**words["door"]), _joins(state, view, "door")),
        *_group(Label(**words["wall"]), _joins(state, view, "wall")),
    ]
    return _group(Label(**words["map"]), _figures(state, view), joins)


def _group(label: Label, *rows: Iterable[ChatOption]) -> list[ChatOption]:
    filled = [row for row in map(list, rows) if row]
    return [ChatOption(label, rows=filled)] if filled else []


def _label(room: Room) -> Label:
    return Label(without_article(room.name), room.picture)


def _option(state: DialogueState, room: Room, command: Command) -> ChatOption:
    return ChatOption(_label(room), state.book.sentence(command), command)


def _can_say(state: DialogueState, command: Command) -> bool:
    active = state.active
    return bool(
        active and command in state.book.wordings and active.game.allows(active.state, command)
    )


def _figures(state: DialogueState, view: View) -> Iterator[ChatOption]:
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
        if _can_say(state, who.but(room=0)):
            rooms = (_option(state, room, who.but(room=n)) for n, room in enumerate(view.rooms))
            yield from _group(label, rooms)


def _joins(state: DialogueState, view: View, name: str) -> Iterator[ChatOption]:
    """A room, and then each room that it can be joined to by a door, or parted from by a wall."""
    for number, room in enumerate(view.rooms):
        others = {
            Command.of(name, room=number, beside=n): other
            for n, other in enumerate(view.rooms)
            if n != number and (n in room.joins) == (name == "wall")
        }
        possible = (_option(state, other, c) for c, other in others.items() if _can_say(state, c))
        yield from _group(_label(room), possible)
