"""Handlers for what Raven remembers of a player: their age and portrait, and forgetting them."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.dialogue.moves import move
from assistant.dialogue.question import PendingQuestion
from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Command, Event, Mention, Refused
from assistant.game.state import Hero
from assistant.language.commands import NO, YES
from assistant.language.open_sentences import people_of
from assistant.language.people import ME
from assistant.progress.players import Player, key_of

_PICTURES_NAMED = 4


class WhichPortrait(PendingQuestion):
    """Which picture would you like?"""

    def complete(self, answer: Command) -> Command | None:
        picture = answer.word("picture")
        return self.about.but(picture=picture) if picture and not answer.has("player") else None


class SureToForget(PendingQuestion):
    """Shall I forget Mia?"""

    def complete(self, answer: Command) -> Command | None:
        return self.about.but(agreed=1) if answer == YES else None


def named(name: str) -> Mention:
    return Mention(words=name, is_name=True)


def hero_of(state: DialogueState, name: str) -> Hero | None:
    """The hero at the table with this name or id. "Me" is whoever Raven is talking to."""
    playing = [hero for hero in state.heroes if hero.playing]
    if name == ME:
        return state.active.state.hero if state.active else next(reversed(playing), None)
    by_name = (hero for hero in playing if hero.name and key_of(hero.name) == key_of(name))
    return next(by_name, None) or next((hero for hero in playing if hero.id == name), None)


def keep(state: DialogueState, command: Command, players: Sequence[Player]) -> None:
    """Stores these players, so that undo can take it back."""
    store, before = state.library.players, state.library.players.everyone
    state.remember(command, lambda: store.restore(before))
    for player in players:
        store.put(player)


def set_ages(state: DialogueState, command: Command) -> Result:
    """An age is a move for a hero at the table. For anyone else it is only remembered."""
    events: list[Event] = []
    moves: list[Command] = []
    for person in people_of(command):
        if hero := hero_of(state, person.name):
            moves.append(hero.named_in("name").but(age=person.age))
        elif known := state.library.players.get(person.name):
            keep(state, command, [known.model_copy(update={"age": person.age})])
            events.append(Event.of("hero_aged", "alone", hero=named(known.name), age=person.age))
        else:
            raise Refused("setup_first")
    if state.active and moves:
        step, state.question = state.active.decide(*moves), None
        return Result([*events, *step.events], step=step)
    return Result([*events, *(event for each in moves for event in move(state, each).events)])


def with_current_ages(state: DialogueState, result: Result) -> Result:
    """A saved game's next move quietly brings in any age that was given in another game."""
    if not (step := result.step) or step.active.is_starting:
        return result
    newer = [
        hero.named_in("name").but(age=known.age)
        for was, hero in zip(state.heroes, step.state.heroes, strict=False)
        if (known := state.library.players.get(hero.name)) and known.age not in (None, hero.age)
        if hero.playing and (was.name, was.age) == (hero.name, hero.age)
    ]
    if not (newer and step.active.game.allows(step.state, newer[0])):
        return result
    aged = step.active.decide(*newer, after=step)
    return replace(result, step=replace(aged, commands=step.commands, events=step.events))


def portraits(state: DialogueState) -> dict[Command, str]:
    """The command for each picture, and what it is called."""
    words = state.content.grammar.words["picture"]
    return {Command.of("portrait", picture=picture): words[picture][0] for picture in words}


def portrait_prompt(state: DialogueState, name: str) -> Event:
    choices = tuple(portraits(state).values())[:_PICTURES_NAMED]
    return Event.of("ask_portrait", player=named(name), choices=choices)


def set_portrait(state: DialogueState, command: Command) -> Result:
    hero = hero_of(state, said := command.word("player") or ME)
    name = hero.name if hero else None if said == ME else said
    if not name:
        raise Refused("portrait_needs_name")
    if not (picture := command.word("picture")):
        about, answers = command.but(player=name), (*portraits(state), NO)
        state.question = WhichPortrait(portrait_prompt(state, name), about, answers)
        return Result()
    if isinstance(state.question, WhichPortrait):
        state.question = None
    player = state.library.players.get(name) or Player(name=name, age=hero.age if hero else None)
    player = player.as_hero(state.content.game.name, hero.kind) if hero else player
    keep(state, command, [player.model_copy(update={"portrait": picture})])
    called = portraits(state)[Command.of("portrait", picture=picture)]
    return Result([Event.of("portrait_chosen", player=named(name), picture=called)])


def forget(state: DialogueState, command: Command) -> Result:
    store, said = state.library.players, command.word("player") or ME
    if store.trouble == "newer":
        raise Refused("players_newer")
    hero = hero_of(state, said) if said == ME else None
    one = store.get(hero.name if hero else said)
    if not (players := store.everyone if command.has("everyone") else [one] if one else []):
        is_named = command.has("player") and said != ME
        raise Refused("player_unknown", player=named(said)) if is_named else Refused("no_players")
    names = tuple(named(player.name) for player in players)
    if not command.has("agreed"):
        about = command if command.has("everyone") else command.but(player=players[0].name)
        state.question = SureToForget(Event.of("ask_forget", players=names), about)
        return Result()
    keep(state, command.but(agreed=None), [])
    for player in players:
        store.forget(player.name)
    return Result([Event.of("forgotten", players=names), Event.of("what_stays")])


def known_players(state: DialogueState, command: Command) -> Result:
    """Says whom Raven remembers, or what it knows of one of them."""
    store, people = state.library.players, people_of(command)
    if not people:
        names = tuple(named(player.name) for player in store.everyone)
        return Result(
            [Event.of("players_known", players=names) if names else Event.of("no_players")]
        )
    return Result([event for person in people for event in _about(state, person.name)])


def _about(state: DialogueState, name: str) -> list[Event]:
    hero = hero_of(state, name)
    known = state.library.players.get(hero.name if hero else name)
    if not (hero or known):
        return [
            Event.of("no_players") if name == ME else Event.of("player_unknown", player=named(name))
        ]
    who = Mention(hero.id) if hero else named(known.name if known else name)
    age = (hero and hero.age) or (known and known.age)
    events = [Event.of("answer", "age" if age else "no_age", player=who, age=age)]
    picture = known and portraits(state).get(Command.of("portrait", picture=known.portrait))
    return (
        [*events, replace(events[0], variant="portrait", facts={"picture": picture})]
        if picture
        else events
    )
