"""A game's table of phases and moves, run by `transitions`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from transitions import Machine

from assistant.game.moves import Command, Event
from assistant.game.rules import Rules
from assistant.game.state import State

R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State[Any])

# Nobody says this trigger: after each move it fires for as long as one of its rows applies.
THEN = "then"
NOTHING_SAID = Command(THEN)


@dataclass
class Play(Generic[R, S]):
    """One step in progress. Actions change `state`, which is a copy, and `tell` what happened."""

    rules: R
    state: S
    command: Command = NOTHING_SAID
    events: list[Event] = field(default_factory=list)

    def tell(self, event: str, variant: str | None = None, /, **facts: object) -> None:
        """Unless it says otherwise, an event is about the hero whose turn it is."""
        self.events.append(Event(event, {"hero": self.state.hero.id, **facts}, variant))


def any_play(play: Play[Any, Any]) -> Play[Any, Any]:
    """Returns the same play, for the functions of a game that this one builds on.

    They take a `Play` of their own types, and `Play` is invariant.
    """
    return play


def tells(event: str) -> Callable[[Play[Any, Any]], None]:
    """An action that only tells an event."""
    return lambda play: play.tell(event)


@dataclass(frozen=True)
class Row(Generic[R, S]):
    """Of a trigger's rows, the first whose `when` holds is taken. No `dest` keeps the phase."""

    trigger: str
    source: str | Sequence[str]
    dest: str | None
    do: Sequence[Callable[[Play[R, S]], None]] = ()
    when: Callable[[Play[R, S]], bool] | None = None

    @property
    def sources(self) -> list[str]:
        return [self.source] if isinstance(self.source, str) else list(self.source)


@dataclass(frozen=True)
class MoveRule(Generic[R, S]):
    """How a trigger is offered and checked. A trigger with no slots and no limits needs none."""

    # Fills in what was left unsaid and returns the command to run, or raises Refused.
    check: Callable[[Play[R, S]], Command] = lambda play: play.command
    # The commands to try for `offers`; those that pass `check` are offered.
    choices: Callable[[Play[R, S]], Iterable[Command]] = lambda play: [play.command]
    aside: bool = False  # legal, but not one of the turn's moves: a correction, a swap, fleeing


class Phases(Generic[R, S]):
    def __init__(self, rows: Sequence[Row[R, S]]) -> None:
        named = [phase for row in rows for phase in (*row.sources, row.dest) if phase]
        self.rows = rows
        self.names = list(dict.fromkeys(named))
        self.machine = Machine(
            model=None,
            states=self.names,
            initial=self.names[0],
            auto_transitions=False,
            model_attribute="phase",
        )
        for row in rows:
            source: list[Any] = row.sources
            self.machine.add_transition(
                row.trigger, source, row.dest, conditions=row.when, before=list(row.do)
            )
        self._triggers = {phase: self.machine.get_triggers(phase) for phase in self.names}

    def triggers(self, phase: str) -> list[str]:
        """What players may say in a phase."""
        return [trigger for trigger in self._triggers[phase] if trigger != THEN]

    def run(self, play: Play[R, S]) -> bool:
        """False if none of the trigger's rows applied."""
        # The state is the machine's model for this one step, so a failure harms only the copy.
        taken = self.machine.events[play.command.name].trigger(play.state, play)
        self.settle(play)
        return taken

    def settle(self, play: Play[R, S]) -> None:
        while THEN in self._triggers[play.state.phase]:
            if not self.machine.events[THEN].trigger(play.state, play):
                break
