"""What a game's story can tell just now. It holds nothing that the players have not been told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from assistant.game.moves import Command, Event, Mention

CREATURE = "creature"  # whom an idea is tried on, when it names no character

Source = Literal[
    "scene",  # an answer written for this scene
    "story",  # or for the whole story
    "choice",  # a hint
    "usual",  # one that every quest has
    "term",  # the glossary
    "here",  # the text of this scene and the last
    "earlier",  # the text before it
]


@dataclass(frozen=True)
class Topic:
    """Something that can be asked about. With no reply, the story has not got there yet."""

    wordings: Sequence[str]  # a term's names, or ways to ask
    reply: Sequence[Event]
    source: Source = "term"
    picture: str | None = None


@dataclass(frozen=True)
class CastMember:
    """A character who is there to be spoken to."""

    id: str
    names: Sequence[str]
    replies: Mapping[str, Event]  # by the kind of small talk
    picture: str | None = None


@dataclass(frozen=True)
class Opening:
    """A kind of idea for which the scene has a result of its own."""

    id: str
    deeds: Sequence[str]
    things: Sequence[str]
    examples: Sequence[str]


@dataclass(frozen=True)
class Lore:
    terms: Sequence[Topic] = ()
    topics: Sequence[Topic] = ()
    usual: Mapping[str, Sequence[Event]] = field(default_factory=dict)  # by a key of listening.toml
    hints: Mapping[Command, Event] = field(default_factory=dict)  # for each open choice
    speakers: Sequence[CastMember] = ()  # the likeliest first
    absent: Sequence[str] = ()  # the names of the characters who are elsewhere
    openings: Sequence[Opening] = ()
    creature: Mention | None = None  # whom an idea is tried on


def general_result(
    event: str, deed: str, hero: str, thing: str | None, creature: Mention | None
) -> Event:
    """What comes of an idea that the story has nothing written for."""
    facts = {"hero": hero, "thing": thing and Mention(words=thing), "creature": creature}
    known = {name: fact for name, fact in facts.items() if fact}
    return Event(event, known, f"{deed}_thing" if thing else deed)
