"""Handlers for moves, in set-up and in a game."""

import secrets
from dataclasses import replace
from difflib import get_close_matches

from assistant.dialogue.question import CardType, Choice
from assistant.dialogue.setup import Setup, suggest_names
from assistant.dialogue.state import DialogueState, Result
from assistant.game import seats
from assistant.game.engine import Origin
from assistant.game.moves import Command, Event, Refused
from assistant.language.commands import COMMANDS, NO, Kind
from assistant.progress.active_game import ActiveGame, Lineup

_CARD_TYPES = ("at_will", "daily", "boost", "weaken", "heal")
_SAME_CARD = 0.85  # how alike two names must be; a recogniser spells one in several ways


def move(state: DialogueState, command: Command) -> Result:
    stage = state.stage
    if isinstance(stage, Setup):
        return _set_up(state, stage, command)
    step, state.question = stage.decide(command), None
    return Result(step.events, step=step)


def _set_up(state: DialogueState, setup: Setup, command: Command) -> Result:
    spec = COMMANDS[command.name]
    if setup.state.heroes and spec.kind is Kind.MOVE and not spec.menu and command.name != "roll":
        return start_game(state, setup.lineup, command)
    after, events = setup.step(command)
    if after.state.phase != "ready":
        state.go_to(after, command)
        return Result(events)
    started = start_game(state, after.lineup)
    return replace(started, events=[*events, *started.events])


def start_game(
    state: DialogueState,
    lineup: Lineup,
    first_move: Command | None = None,
    *,
    game: str | None = None,
    seed: int | None = None,
    is_rematch: bool = False,
) -> Result:
    """Starts a game, by default the one at the table. The caller has asked before replacing one."""
    game, seed = game or state.content.id, state.options.seed if seed is None else seed
    journal = state.library.home.journal(game)
    journal.last()  # refuses a newer Raven's save before anything changes
    seed = secrets.randbits(48) if seed is None else seed
    lineup = lineup.with_ages(_remembered_ages(state, lineup)).with_ages(state.options.ages)
    origin = Origin(seed, state.library.recalled(game), is_rematch)
    step = ActiveGame.start(state.library.content(game), journal, lineup, origin)
    state.question = None
    if not (first_move and step.active.game.allows(step.state, first_move)):
        return Result(step.events, step=step)
    state.commit(step)  # so that undo can take back the first move
    moved = step.active.decide(first_move)
    return Result([*step.events, *moved.events], step=moved)


def _remembered_ages(state: DialogueState, lineup: Lineup) -> list[int | None]:
    """They beat the ages in an older game, but not one that was given in this set-up."""
    just_said = not state.active and bool(state.heroes)
    return [
        known.age if known and not (just_said and hero.age) else None
        for hero in lineup.party
        for known in [state.library.players.get(hero.name)]
    ]


def _with_remembered_age(state: DialogueState, active: ActiveGame, command: Command) -> Command:
    """A hero who is given a player's name gets their age, unless it is waiting with one."""
    known, heroes = state.library.players.get(command.word("name")), active.state.heroes
    if not known or command.has("age"):
        return command
    hero = heroes[seats.find_seat(heroes, command, active.state.turn)]
    keeps_age = hero.age == known.age or (hero.age and not hero.name)
    return command if keeps_age else command.but(age=known.age)


def name_hero(state: DialogueState, command: Command) -> Result:
    """In a game, "name the wizard" and "other names" get two names to choose from."""
    active, question = state.active, state.question
    if not active or command.has("name") or command.has("age"):
        return move(state, _with_remembered_age(state, active, command) if active else command)
    if command.name == "other_names":
        if not question or question.about.name != "name":
            raise Refused("no_question")
        command = question.about
    heroes, turns = active.state.heroes, state.profile.turns.setdefault("names", {})
    hero = heroes[seats.find_seat(heroes, command, active.state.turn)]
    names = suggest_names(state.content, heroes, turns.get("seen", 0))
    turns["seen"] = turns.get("seen", 0) + len(names)
    answers = (*(Command.of("pick", name=name) for name in names), Command("other_names"), NO)
    prompt = Event.of("ask_name", hero=hero.id, choices=names)
    state.question = Choice(prompt, command, answers)
    return Result()


def play_named_card(state: DialogueState, command: Command) -> Result:
    """Raven knows no printed card. It asks once which type it is, and remembers."""
    name, known = str(command.word("name")).casefold(), state.profile.cards
    if not (state.active and Command("at_will") in state.book.wordings):
        raise Refused("not_now")
    name = next(iter(get_close_matches(name, known, 1, _SAME_CARD)), name)
    if not (card := command.word("type") or known.get(name)):
        prompt, types = Event.of("ask_card_type", name=name), tuple(map(Command, _CARD_TYPES))
        state.question = CardType(prompt, command, types)
        return Result()
    state.library.store.update({"cards": known | {name: card}})
    state.question = None
    slots = {slot: value for slot, value in command.slots if slot in COMMANDS[card].slots}
    return move(state, Command.of(card, **slots))


def carry_on(state: DialogueState, command: Command) -> Result:
    """Ends a story or a step of set-up, or else drops a question."""
    if state.attention.invited_story and command.name == "carry_on":
        return Result([Event.of("story_over")])
    if not state.active:
        return move(state, command)
    if Command("carry_on") in state.active.offers():  # a quest had stopped for the day
        return move(state, Command("carry_on"))
    state.question = None
    return Result()
