"""Where the conversation stands: the set-up or game at the table, and what Raven last asked."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from assistant.content.game_content import GameContent
from assistant.dialogue.attention import Attention
from assistant.dialogue.question import Doubt, PendingQuestion
from assistant.dialogue.services import Service, ServiceReply
from assistant.dialogue.setup import Plan, Setup
from assistant.dialogue.timer import Timer
from assistant.game import seats
from assistant.game.moves import Command, Event, Mention
from assistant.game.rolls import RollRequest
from assistant.game.state import Hero
from assistant.language.matcher.matcher import Matcher
from assistant.language.phrasebook import Phrasebook
from assistant.language.typed import plain_words
from assistant.progress.active_game import ActiveGame, Step
from assistant.progress.library import GameLibrary
from assistant.progress.profile import Profile
from assistant.progress.save import DiceMode
from assistant.saves.journal import Journal

_MOST_UNDONE = 100  # changes outside the journal
_NAMES_SAID = 3  # of the remembered players, in set-up


@dataclass(frozen=True)
class StartOptions:
    """What the command line asked for, already checked."""

    game: str
    named: bool = True  # False when `game` is only the last one played, or the default
    new: bool = False
    heroes: list[str] = field(default_factory=list)
    ages: Sequence[int | None] = ()  # in seating order
    settings: dict[str, str] = field(default_factory=dict)
    preferences: dict[str, str] = field(default_factory=dict)
    dice: DiceMode | None = None
    seed: int | None = None


@dataclass(frozen=True)
class Result:
    """What came of a command. With a `step`, it is not true until that step is committed."""

    events: Sequence[Event] = ()
    ok: bool = True
    step: Step | None = None
    then: Literal["prompt", "repeat", "wait", "doze", "quit"] = "prompt"
    is_miss: bool = False  # "repeat that" passes over it


@dataclass(frozen=True)
class Change:
    """Something that undo can take back, and that the journal does not hold."""

    command: Command
    sentence: str | None
    revert: Callable[[], None]


@dataclass(frozen=True)
class Start:
    """What the latest game was started from, so that undo can go back there."""

    journal: Journal
    before: Setup | ActiveGame
    changes: Sequence[Change]
    displaced: bool  # it put another game on the shelf


class DialogueState:
    def __init__(
        self,
        library: GameLibrary,
        options: StartOptions,
        services: Mapping[str, Service],
        matcher: Matcher | None,
        timer: Timer | None = None,
        *,
        has_screen: bool = False,
    ) -> None:
        self.timer, self.has_screen = timer or Timer(time.monotonic), has_screen
        self.library, self.attention = library, Attention()
        self.matcher = matcher
        self.services = services  # by the name of the command that each carries out
        self.question: PendingQuestion | None = None
        self.untold: Sequence[Event] = ()  # instructions that wait until the players are ready
        self.changes: deque[Change] = deque(maxlen=_MOST_UNDONE)  # since the last move
        self.start: Start | None = None
        self.options = options  # until the first move has used them
        library.home.journal(options.game).last()  # refuses a newer Raven's save, even with --new
        saved = None if options.new else library.saved(options.game)
        self.stage: Setup | ActiveGame = saved or self._first_setup()

    def _first_setup(self) -> Setup:
        options = self.options
        may_replace = [*self.library.games, *self.library.quests] if options.new else ()
        setup = self.new_setup(options.game, may_replace, ask_game=not options.named)
        rules, plan = setup.content.game.rules, setup.state
        for kind in options.heroes:
            seats.take_seat(rules, plan.heroes, Hero(kind=kind))
        return setup

    def new_setup(self, game: str, may_replace: Iterable[str], *, ask_game: bool = False) -> Setup:
        library, options = self.library, self.options
        plan = Plan(
            phase="game" if ask_game and len(library.games) > 1 else "hero",
            settings=options.settings if game == options.game else {},
            dice=options.dice,
        )
        return Setup(library.content(game), plan, library.last_lineup(game), frozenset(may_replace))

    @property
    def content(self) -> GameContent:
        return self.stage.content

    @property
    def profile(self) -> Profile:
        return self.library.store.profile

    @property
    def active(self) -> ActiveGame | None:
        return self.stage if isinstance(self.stage, ActiveGame) else None

    @property
    def can_return_to_setup(self) -> bool:
        """Whether the game has only just been started, from here."""
        active = self.active
        if not (active and self.start) or active.has_move or active.unsaved:
            return False
        return active.journal is self.start.journal

    @property
    def heroes(self) -> Sequence[Hero]:
        return self.stage.state.heroes

    @property
    def known_names(self) -> list[str]:
        """Of the remembered players, and of those at the table."""
        seated = [hero.name for hero in self.heroes if hero.playing and hero.name]
        return [*(player.name for player in self.library.players.everyone), *seated]

    @property
    def roll(self) -> RollRequest | None:
        return self.active.game.request(self.active.state) if self.active else None

    @property
    def book(self) -> Phrasebook:
        """The game's sentences, and those of a quest's scene."""
        book = self.game_book
        return self.content.for_scene(book, self.active.state) if self.active else book

    @property
    def game_book(self) -> Phrasebook:
        """Suggested names are listened for only while Raven is asking for one."""
        question = self.question
        asked = [question, question and question.interrupted]
        prompts = [q.prompt for q in asked if q] + ([] if self.active else [self.stage.prompt()])
        naming = any(prompt.name == "ask_name" for prompt in prompts)
        return self.content.phrasebook(self.heroes, naming=naming)

    @property
    def dictation(self) -> Command | None:
        """The command that takes a child's own words, if Raven has asked for some."""
        return self.active.game.dictation(self.active.state) if self.active else None

    def likeness(self, words: str, texts: Sequence[str]) -> list[float]:
        """How near in meaning the words are to each text."""
        if not self.matcher:
            return [float(plain_words(words) == plain_words(text)) for text in texts]
        said, *others = self.matcher.embed([words, *texts])
        return [float(said @ other) for other in others]

    def tricks(self) -> list[Command]:
        """The answers to the sidekick's question, while it is open."""
        if not self.active or self.active.state.settings.get("sidekick", "off") == "off":
            return []
        return [c for c in self.active.game.asides(self.active.state) if c.name == "trick"]

    def prompt(self) -> Event:
        if self.question:
            return self.question.prompt
        prompt = Event.of("ask_next") if self.untold else self.stage.prompt()
        if prompt.name in ("ask_hero", "ask_hero_or_same") and (names := self.known_names):
            latest = tuple(Mention(words=name, is_name=True) for name in names[-_NAMES_SAID:])
            return Event(prompt.name, {**prompt.facts, "players": latest}, "known")
        return prompt

    def answers(self) -> Sequence[Command]:
        if self.question:
            return self.question.answers
        return [Command("next")] if self.untold else []

    def choices(self) -> list[Command]:
        """What answers the last thing that Raven said."""
        return [*self.answers()] or self.stage.offers() or [Command("new_game"), Command("same")]

    def drop_doubt(self) -> None:
        if isinstance(self.question, Doubt):
            self.question = self.question.interrupted

    def take_from_service(self, said: ServiceReply) -> Result:
        """The game's own question waits behind a service's."""
        waiting = self.question
        while waiting and waiting.interrupts:
            waiting = waiting.interrupted
        self.question = replace(said.question, interrupted=waiting) if said.question else waiting
        return Result(said.events, said.ok, then="wait" if said.working else "prompt")

    def remember(self, command: Command, revert: Callable[[], None]) -> None:
        self.changes.append(Change(command, self.book.wording(command), revert))

    def join_changes(self, since: int) -> None:
        """The changes made in one breath are undone as one."""
        joined = [self.changes.pop() for _ in range(len(self.changes) - since)]

        def revert() -> None:
            for change in joined:
                change.revert()

        if joined:
            said = [change.sentence for change in reversed(joined) if change.sentence]
            sentence = ", then ".join(said) or None
            self.changes.append(Change(joined[-1].command, sentence, revert))

    def go_to(self, stage: Setup | ActiveGame, command: Command) -> None:
        """Undo comes back from there."""
        before = self.stage
        self.remember(command, lambda: setattr(self, "stage", before))
        self.stage, self.question = stage, None
        self.library.players.settle()

    def note_players(self, before: Sequence[Hero], after: Sequence[Hero]) -> None:
        """Remembers what has changed of the people at the table."""
        nameless = self.content.script.names.get("listener")
        people = [hero for hero in after if hero.name != nameless]
        self.library.players.follow(self.content.game.name, before, people)

    def commit(self, step: Step) -> None:
        """Raises CannotSave, and then nothing has changed."""
        is_start = step.active.is_starting
        saved = step.active.journal.last() if is_start else None
        before = () if is_start else self.heroes
        step.active.commit(step)
        if is_start:
            displaced = bool(saved and saved.has_move)
            start = Start(step.active.journal, self.stage, tuple(self.changes), displaced)
            self.start = None if self.options.heroes else start  # the flags have no set-up
            self.library.players.settle()
        self.stage = step.active
        self.note_players(before, self.heroes)
        self.changes.clear()
        self.options = StartOptions(step.active.content.id)
