"""One game in progress: its moves, Raven's own dice, and undo."""

import logging
import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Self

from pydantic import ValidationError

from assistant.content.game_content import GameContent
from assistant.game.dice import Dice
from assistant.game.engine import Origin
from assistant.game.moves import Command, Event, Refused, Unclear
from assistant.game.rolls import DiceMissing, RollRequest, as_fallen, split_roll
from assistant.game.state import Hero, State
from assistant.progress.reconcile import Fitted, entries_needed, reconcile
from assistant.progress.save import DiceMode, Save
from assistant.saves.disk import Unreadable
from assistant.saves.journal import Journal
from assistant.saves.snapshot import Snapshot
from assistant.story.memory import migrated

_log = logging.getLogger(__name__)
_RAVEN_ROLLS: dict[DiceMode, tuple[str, ...]] = {
    "table": ("draw",),
    "heroes": ("draw", "table"),
    "device": ("draw", "table", "hero"),
}
_FURTHEST_BACK = 50  # moves given up in search of one that today's rules can play on from


@dataclass(frozen=True)
class Lineup:
    """What a game starts from."""

    party: Sequence[Hero]
    settings: Mapping[str, str]
    dice: DiceMode

    def with_ages(self, ages: Sequence[int | None]) -> "Lineup":
        """The same, with these ages in seating order. None leaves a player's as it is."""
        given = dict(enumerate(ages))
        party = [
            hero.model_copy(update={"age": given.get(seat) or hero.age})
            for seat, hero in enumerate(self.party)
        ]
        return replace(self, party=party)


@dataclass
class Step:
    """A move that has been decided but not yet saved."""

    active: "ActiveGame"
    save: Save
    state: State[Any]
    commands: list[Command]
    events: list[Event]


@dataclass(frozen=True)
class _Position:
    """A line of the journal, with the rules that can play on from it."""

    snapshot: Snapshot
    save: Save
    fitted: Fitted


def _first_playable(content: GameContent, journal: Journal, start: int | None) -> _Position | None:
    """Raises Unreadable. Only a misfit gives up a move: a bug must not cost any."""
    for snapshot in islice(journal.history(start), _FURTHEST_BACK):
        try:
            save = Save.model_validate(snapshot.state)
        except ValidationError:
            continue
        try:
            fitted = reconcile(content, save)
        except Exception:
            _log.exception("Raven failed while opening %s.", journal.path)
            raise Unreadable.by_a_bug(journal.path) from None
        if fitted:
            save.tale.told = migrated(save.tale.told, [content.script])
            return _Position(snapshot, save, fitted)
    return None


class ActiveGame:
    def __init__(self, content: GameContent, journal: Journal, position: _Position) -> None:
        self._latest_content, self.journal = content, journal
        self.rewound = False  # whether moves had to be given up to open it
        self._newest = position.snapshot.revision  # of the journal's last line
        self._previous: _Position | None = None  # spares reading it back after every roll
        self._go_to(position)

    def _go_to(self, position: _Position) -> None:
        self._position, fitted = position, position.fitted
        self._snapshot, self.save = position.snapshot, position.save
        self.content, self.game, self.state = fitted.content, fitted.content.game, fitted.state
        self.news, self._legal = fitted.news, fitted.offers

    @classmethod
    def resume(cls, content: GameContent, journal: Journal) -> Self | None:
        last, position = journal.last(), _first_playable(content, journal, None)
        if not (last and position):
            return None
        snapshot = replace(position.snapshot, revision=last.revision)
        active = cls(content, journal, replace(position, snapshot=snapshot))
        active.rewound = position.snapshot.revision != last.revision
        return active

    @classmethod
    def start(cls, content: GameContent, journal: Journal, lineup: Lineup, origin: Origin) -> Step:
        """A new game's first step. Nothing is on the disk until it is committed."""
        state, events = content.game.start(lineup.party, lineup.settings, origin)
        save = Save(
            game=content.game.name, dice=lineup.dice, seed=origin.seed, table=state.model_dump()
        )
        active = cls(
            content, journal, _Position(Snapshot(0, None, {}), save, Fitted(content, state))
        )
        return active._roll_on(Step(active, save.clone(), state, [Command("begin")], events))

    @property
    def unsaved(self) -> bool:
        return self.journal.behind

    @property
    def finished(self) -> bool:
        return not self._legal

    @property
    def is_starting(self) -> bool:
        """Whether its first step has yet to be committed."""
        return not self._snapshot.revision

    @property
    def has_move(self) -> bool:
        return self._snapshot.has_move

    @property
    def milestones(self) -> int:
        return self.game.milestones(self.state)

    def summary(self) -> Event:
        return self.game.summary(self.state)

    def offers(self) -> list[Command]:
        return [c for c in self._legal if c.name != "roll" or self.save.dice != "device"]

    def prompt(self) -> Event:
        return self.game.prompt(self.state)

    def understands(self, command: Command) -> bool:
        """Whether the command is a legal move, or the start of one."""
        try:
            self.game.check(self.state, split_roll(command)[0])
        except Refused as refusal:
            return isinstance(refusal, Unclear | DiceMissing)
        return True

    def decide(self, *commands: Command, after: Step | None = None) -> Step:
        """What the commands would lead to, with all of Raven's rolls. Raises Refused."""
        base = after or Step(self, self.save, self.state, [], [])
        step = Step(
            self, base.save.clone(), base.state, [*base.commands, *commands], [*base.events]
        )
        for command in commands:
            self._apply(step, command)
            self._roll_on(step)
        return step

    def _apply(self, step: Step, command: Command) -> None:
        if command.name == "dice":
            step.save = Save.model_validate(step.save.model_dump() | {"dice": command.word("mode")})
            step.events.append(Event.of("dice_mode", step.save.dice))
        elif command.name == "roll_for_me":
            if not (request := self.game.request(step.state) or self.game.early_roll(step.state)):
                raise Refused("no_roll_wanted")
            self._roll(step, request)
        elif step.save.dice == "device" and split_roll(command)[-1].name == "roll":
            raise Refused("raven_rolls")
        else:
            step.state, events = self.game.step(step.state, command)
            step.events += events

    def _roll_on(self, step: Step) -> Step:
        while (ask := self.game.request(step.state)) and ask.whose in _RAVEN_ROLLS[step.save.dice]:
            self._roll(step, ask)
        step.save.table = step.state.model_dump()
        return step

    def _roll(self, step: Step, request: RollRequest) -> None:
        # The count is saved with the move, so undo brings back the same roll, not a second try.
        die = random.Random(f"{step.save.seed}/{step.save.rolls}")
        step.save.rolls += 1
        sides_up = [die.randint(1, request.dice.sides) for _ in range(request.dice.count)]
        step.state, events = self.game.step(step.state, as_fallen(request.dice, sides_up))
        step.events += events

    def commit(self, step: Step) -> None:
        """Raises CannotSave, and then nothing has changed."""
        revision, save = self._snapshot.revision, step.save
        save.entries = entries_needed(self.content, save.table)
        first, *more = ({"name": c.name, "slots": dict(c.slots)} for c in step.commands)
        snapshot = Snapshot(
            self._newest + 1,
            revision or None,
            save.model_dump(),
            first | ({"more": more} if more else {}),
            [{"name": event.name, "facts": dict(event.facts)} for event in step.events],
        )
        (self.journal.append if revision else self.journal.begin)(snapshot)
        self._newest += 1
        # A removed hero or monster is kept only for as long as the table names it.
        outdated = self.content is not self._latest_content
        fitted = reconcile(self._latest_content, save) if outdated else None
        self._previous = self._position
        self._go_to(_Position(snapshot, save, fitted or Fitted(self.content, step.state)))

    def last_commands(self) -> list[Command]:
        """What undo would take back. An older save may not say."""
        move = _move_of(self._snapshot)
        stored = [move, *move.get("more", [])] if move else []
        return [Command.of(each["name"], **_tuples(each["slots"])) for each in stored]

    def before(self) -> "ActiveGame | None":
        """The game as it was a step ago. A step committed there takes that step's place."""
        parent, position = self._snapshot.parent, self._previous
        if position is None or position.snapshot.revision != parent:
            position = self._saved_before()
        if position is None or position.snapshot.revision != parent:
            return None
        earlier = ActiveGame(self._latest_content, self.journal, position)
        earlier._newest = self._newest
        return earlier

    def _saved_before(self) -> _Position | None:
        parent = self._snapshot.parent
        return _first_playable(self._latest_content, self.journal, parent) if parent else None

    def last_roll(self) -> Dice | None:
        """The dice of the roll that a player has just called, which can still be corrected."""
        said = [part for command in self.last_commands() for part in split_roll(command)]
        if not (said and said[-1].name == "roll" and (earlier := self.before())):
            return None
        with suppress(Refused):  # the rules may have changed since
            state = earlier.decide(*said[:-1]).state
            request = earlier.game.request(state) or earlier.game.early_roll(state)
            return request.dice if request else None
        return None

    def undo(self) -> bool:
        """False if the move before could not be opened, so that it went further back."""
        parent, before = self._snapshot.parent, self._saved_before()
        if before is None:
            raise Refused("nothing_to_undo", "earlier" if self.journal.shelf() else None)
        undo = {"name": "undo", "slots": {}, "back_to": _move_of(before.snapshot)}
        snapshot = Snapshot(self._newest + 1, before.snapshot.parent, before.snapshot.state, undo)
        self.journal.append(snapshot)
        self._newest += 1
        self._go_to(replace(before, snapshot=snapshot))
        return before.snapshot.revision == parent


def _move_of(snapshot: Snapshot) -> dict[str, Any]:
    """The stored command that led to this state."""
    command = snapshot.command
    return command.get("back_to", {}) if command.get("name") == "undo" else command


def _tuples(slots: Mapping[str, Any]) -> dict[str, Any]:
    return {slot: tuple(v) if isinstance(v, list) else v for slot, v in slots.items()}
