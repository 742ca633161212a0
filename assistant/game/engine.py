"""What every game is: `step` and `offers` over one machine, and a few ways to describe a state."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from assistant.game import seats
from assistant.game.atlas import Atlas
from assistant.game.lore import Lore
from assistant.game.machine import NOTHING_SAID, MoveRule, Phases, Play, R, S
from assistant.game.moves import Command, Event, Mention, Refused, Word
from assistant.game.rolls import RollRequest, every_roll, numbers_in, read_roll, split_roll
from assistant.game.state import Hero
from assistant.game.targets import Target
from assistant.game.view import Label, View

_PLAIN: MoveRule[Any, Any] = MoveRule()


@dataclass(frozen=True)
class Origin:
    """What a new game may draw on, besides its heroes and settings."""

    seed: int = 0
    earlier: Sequence[Play[Any, Any]] = ()  # the saves that it recalls, its own latest first
    is_rematch: bool = False


class Game(ABC, Generic[R, S]):
    name: ClassVar[str]
    first_phase: ClassVar[str]
    rules_type: type[R]
    state_type: type[S]
    phases: Phases[R, S]
    moves: Mapping[str, MoveRule[R, S]]

    def __init__(self, rules: Mapping[str, object]) -> None:
        self.rules = self.rules_type.model_validate(rules)

    @property
    def title(self) -> str:
        return self.name

    def play(self, state: S, command: Command = NOTHING_SAID) -> Play[R, S]:
        return Play(self.rules, state, command)

    def start(
        self, party: Sequence[Hero], settings: Mapping[str, str], origin: Origin = Origin()
    ) -> tuple[S, list[Event]]:
        state = self.state_type(phase=self.first_phase, settings=self.rules.defaults | {**settings})
        self.prepare(state, origin)
        play = self.play(state)
        for hero in party:
            seated = self.new_hero(hero.kind)
            seated.colour, seated.name, seated.age = hero.colour, hero.name, hero.age
            seats.take_seat(self.rules, state.heroes, seated)
        play.tell("begins", heroes=tuple(hero.id for hero in state.party))
        self.phases.settle(play)
        return state, play.events

    def step(self, state: S, command: Command) -> tuple[S, list[Event]]:
        """The state after a move, and what happened. Raises Refused; never changes `state`."""
        play = self.play(state.clone())
        for part in split_roll(command):
            play.command = self.check(play.state, part)
            request = self._roll_taken(play.state) if part.name == "roll" else None
            if request and request.whose != "draw":
                faces = numbers_in(part) or play.command.every("fate")
                kept, dice = self.kept_dice(play.state), str(request.dice)
                play.events.append(Event.of("rolled", dice=dice, faces=faces, kept=kept))
            self.phases.run(play)
        return play.state, play.events

    def check(self, state: S, command: Command) -> Command:
        """The legal move that a command stands for. Raises Refused."""
        play = self.play(state, command)
        if command.name not in self.phases.triggers(state.phase):
            raise self.out_of_turn(play)
        if command.name == "roll" and (request := self._roll_taken(state)):
            play.command = read_roll(request.dice, command)
        return self.move(command.name).check(play)

    def allows(self, state: S, command: Command) -> bool:
        try:
            self.check(state, command)
        except Refused:
            return False
        return True

    def would_end(self, state: S, command: Command) -> bool:
        """Whether this aside would end the game, so a screen can ask first."""
        if not (self.move(command.name).aside and self.allows(state, command)):
            return False
        after = self.step(state, command)[0]
        return after.outcome is not None and after.phase != state.phase and not self.dozes(after)

    def offers(self, state: S) -> list[Command]:
        """The moves of the turn, one command each."""
        return self._legal(state, aside=False)

    def asides(self, state: S) -> list[Command]:
        """What else is legal, except for what is too various to list, such as corrections."""
        return self._legal(state, aside=True)

    def move(self, name: str) -> MoveRule[R, S]:
        return self.moves.get(name, _PLAIN)

    def _legal(self, state: S, *, aside: bool) -> list[Command]:
        legal: list[Command] = []
        for trigger in self.phases.triggers(state.phase):
            move = self.move(trigger)
            if move.aside != aside:
                continue
            if trigger == "roll" and (request := self._roll_taken(state)):
                legal += every_roll(request.dice)  # dice fall as they will, so none is refused
            else:
                choices = move.choices(self.play(state, Command(trigger)))
                legal += [command for command in choices if self.allows(state, command)]
        return legal

    def _roll_taken(self, state: S) -> RollRequest | None:
        return self.request(state) or self.early_roll(state)

    def prepare(self, state: S, origin: Origin) -> None:
        """Fills in what a new game takes over from earlier ones."""

    def named(self, state: S) -> Sequence[Command]:
        """The moves that the prompt names, in order, if they are only some of the choices."""
        return ()

    def advice(self, state: S) -> Command | None:
        """The best move, if the game can tell."""
        return None

    def early_roll(self, state: S) -> RollRequest | None:
        """Dice that a player may roll without being asked."""
        return None

    def could_have(self, state: S) -> bool:
        """Whether a saved state has a phase, heroes and a turn that these rules know."""
        has_heroes = all(hero.kind in self.rules.heroes for hero in state.heroes)
        has_turn = state.turn in range(len(state.heroes))
        return state.phase in self.phases.names and has_heroes and has_turn

    def refit(self, state: S) -> list[Event]:
        """Moves a saved state, if need be, to a place that today's files have, and says so."""
        return []

    def choices(self, state: S) -> Mapping[Command, Sequence[str]]:
        """Commands that no grammar lists, with their wordings, such as the choices of one scene."""
        return {}

    def examples(self, state: S) -> Mapping[Command, Sequence[str]]:
        """What free wording is compared with: more ways to put those, and ideas to try."""
        return {}

    def scene_text(self, state: S) -> str:
        """What the story says of this moment. An idea that touches on it is more likely one."""
        return ""

    def cast(self, state: S) -> tuple[str, ...]:
        """The names of the story's characters who are there."""
        return ()

    def dictation(self, state: S) -> Command | None:
        """The command that takes free words in its `name` slot, if Raven has asked for some."""
        return None

    def lore(self, state: S) -> Lore:
        """What the story can tell a child who asks, and what an idea can be tried on."""
        monsters = self.view(state).monsters
        return Lore(creature=Mention(str(monsters[-1]["monster"])) if monsters else None)

    def atlas(self, state: S) -> Atlas | None:
        """What the rooms and pieces are called, if Raven knows the board."""
        return None

    def about(self, state: S, question: Command) -> list[Event]:
        """The answer to a question that was read with the atlas. Raises Refused."""
        return []

    def label(self, state: S, command: Command) -> Label:
        """How a legal move's button looks."""
        return Label()

    def kept_dice(self, state: S) -> tuple[Word, ...]:
        """The dice that lie on the table while others may be rolled again."""
        return ()

    def targets(self, state: S) -> Sequence[Target]:
        """The monsters that a move can name, twins and all."""
        return ()

    def out_of_turn(self, play: Play[R, S]) -> Refused:
        """Why the machine has no row for this command in this phase."""
        if play.command.name in ("yes", "no"):
            return Refused("no_question")
        if play.command.name == "roll":
            return Refused("no_roll_wanted")
        return Refused("roll_first" if self.request(play.state) else "not_now")

    def facts(self, state: S, hero: Any, monster: str | None) -> dict[str, object]:
        """What a player may ask about this hero and monster, beyond what `view` shows."""
        return {}

    def is_enough(self, play: Play[R, S]) -> bool | None:
        """Whether the roll in `play` would succeed; None if it neither succeeds nor fails."""
        return None

    def retold(self, state: S) -> list[Event]:
        """What the players must hear again to go on from here, such as a riddle."""
        return []

    def made_silly(self, state: S) -> list[Event]:
        """For a frightened child: the monster that is being fought, or else the newest."""
        view = self.view(state)
        if not view.monsters:
            return []
        monster = view.monsters[-1 if view.foe is None else view.foe]["monster"]
        return [Event.of("made_silly", monster=monster)]

    def milestones(self, state: S) -> int:
        """How many chapters are finished. A game with any is never deleted."""
        return 0

    def summary(self, state: S) -> Event:
        """A few words that tell this game from another on the shelf."""
        heroes = tuple(hero.name or hero.id for hero in state.party)
        return Event.of("summary", "over" if state.outcome else None, heroes=heroes)

    def warning(self, state: S, command: Command) -> Event | None:
        """What to ask before a command that needs confirming, in place of "are you sure?"."""
        return None

    def dozes(self, state: S) -> bool:
        """Whether the table has gone back to something that Raven takes no part in."""
        return False

    def can_wait(self, state: S) -> bool:
        """Whether this is a lull, in which a story prompt would interrupt nothing."""
        return self.request(state) is None and state.outcome is None

    @abstractmethod
    def new_hero(self, kind: str) -> Hero: ...

    @abstractmethod
    def slots(self) -> dict[str, Sequence[Word]]:
        """The values that the rules give each slot of the grammar, beyond heroes and presets."""

    @abstractmethod
    def request(self, state: S) -> RollRequest | None:
        """The dice that the game is waiting for."""

    @abstractmethod
    def prompt(self, state: S) -> Event:
        """What to do next. Every reply ends with it."""

    @abstractmethod
    def recap(self, state: S) -> Event:
        """Where the game stands, in one sentence."""

    @abstractmethod
    def status(self, state: S) -> list[Event]: ...

    @abstractmethod
    def deeds(self, state: S) -> list[Event]:
        """The best things done so far, with something for every hero who has played."""

    @abstractmethod
    def view(self, state: S) -> View: ...


AnyGame = Game[Any, Any]
