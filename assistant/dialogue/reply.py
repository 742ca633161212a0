"""What Raven gives back for one input. It holds all that a screen or a voice needs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from assistant.game.moves import Command, Event, Word
from assistant.game.view import Label, View
from assistant.language.reading import ReadingKind
from assistant.language.typed import as_name, printable
from assistant.messages import AttentionLevel, Speech, sentences

_JSON = ("heard", "taken_as", "ok", "say", "game", "turn", "roll", "offers", "outcome", "answers")


@dataclass(frozen=True)
class ChatOption:
    """Something to say beside the turn's moves, or else rows of such things under one label."""

    label: Label
    sentence: str = ""  # if its command has `typed`, a player's own words come after
    command: Command | None = None
    rows: Sequence[Sequence["ChatOption"]] = ()


def every_option(options: Iterable[ChatOption]) -> Iterator[ChatOption]:
    for option in options:
        yield option
        yield from every_option(inner for row in option.rows for inner in row)


@dataclass(frozen=True)
class Options:
    """Everything that can be said just now, for a screen to make buttons of."""

    moves: list[Command]  # the answers to Raven's question, or else the legal moves
    others: list[Command]  # whatever else would be accepted
    chat: Sequence[ChatOption]
    more: Sequence[ChatOption]  # for putting a map right, the players and a parent's limits
    in_force: set[Command]  # the settings and counts as they stand
    ending: set[Command]  # those that would end the game, which the screen asks about first
    prompt: Event  # what Raven is asking
    pinned: Sequence[str]  # the riddle or open question, which a screen keeps in view
    about: Command | None  # what it is asking about, as in "are you sure?"
    labels: Mapping[Command, Label]
    kept_dice: Sequence[Word]  # those lying on the table while others may be rolled again
    dice: Mapping[Command, Sequence[Word]]  # those that each move would keep or pick up
    pips: Mapping[int, str]  # the Fate face for each side of an ordinary die, if those are wanted
    wordings: Mapping[Command, Sequence[str]]
    understand: Callable[[str], Command | None]
    name_openers: Mapping[Command, str]  # how each sentence that ends in typed words begins
    longest: Mapping[str, int]  # letters that each of those takes, by its name
    naming: Command | None  # the one of those that Raven is asking for
    names: Mapping[str, str]  # how Raven says each id

    def command_for(self, button: str) -> Command | None:
        """A button's command. It is known by its sentence, and any name typed after."""
        for command, opener in self.name_openers.items():
            if button.startswith(opener) and (name := as_name(button.removeprefix(opener))):
                return command.but(name=name)
        for option in every_option([*self.chat, *self.more]):
            if option.command and button.startswith(option.sentence):
                words = printable(button.removeprefix(option.sentence))
                if bool(words) == option.command.has("typed"):
                    return option.command.but(words=words) if words else option.command
        return next((c for c, wordings in self.wordings.items() if button in wordings), None)


@dataclass(frozen=True)
class Reply:
    number: int  # counts from 1; an input that began before this reply is stale
    heard: str | None
    ok: bool
    speech: Speech
    attention: AttentionLevel
    game: str | None
    turn: str | None
    roll: str | None
    outcome: str | None
    offers: list[str]
    answers: list[str]  # to the question just asked, if any
    view: View
    volume: int
    speed: int
    rolled: list[dict[str, object]] = field(default_factory=list)  # the dice as they fell
    question: Sequence[str] = ()  # what Raven last asked, in this reply or an earlier one
    story: Sequence[str] = ()  # the story's own sentences, in this reply and the last few
    understood: str | None = None  # `heard` in its plainest wording; only when there is a screen
    taken_as: ReadingKind | None = None  # none for a tap, and when there was no input
    is_remark: bool = False  # it leaves the last reply standing
    from_service: bool = False  # its question or result, which follows no input
    options: Options | None = None  # only when there is a screen

    @property
    def say(self) -> str:
        return " ".join(sentences(self.speech))

    def as_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in (*_JSON, "attention")}
        view = self.view
        return fields | {"heroes": view.heroes, "monsters": view.monsters, "quest": view.quest}
