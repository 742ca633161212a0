"""The handler for "Mia and Leo are playing", in set-up and in a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.dialogue import players, strangers
from assistant.dialogue.moves import move
from assistant.dialogue.setup import Setup
from assistant.dialogue.state import DialogueState, Result
from assistant.game import seats
from assistant.game.moves import Command, Event, Refused
from assistant.game.state import Hero
from assistant.language.commands import COMMANDS
from assistant.language.open_sentences import as_slots, people_of
from assistant.language.people import ME, Person
from assistant.language.rude import is_rude
from assistant.progress.active_game import ActiveGame
from assistant.progress.players import Player


@dataclass(frozen=True)
class Place:
    """Where one player will sit."""

    player: Player
    kind: str
    hero: Hero | None  # the one at the table that is, or will be, theirs


def set_ages(state: DialogueState, command: Command) -> Result:
    """Raven first asks who a stranger is."""
    if any(strangers.is_new(state, person) for person in people_of(command)):
        return seat_players(state, Command("players", command.slots))
    return players.set_ages(state, command)


def seat_players(state: DialogueState, command: Command) -> Result:
    """Its `how` is "all" for the whole party, "one" or "too". With none, they were only named."""
    state.question, rules = None, state.content.game.rules
    everyone = people_of(command)
    for person in everyone:
        if is_rude(person.name):
            raise Refused("rude_word")
        seats.check_name([Hero(kind="")], 0, person.name)
    seats.check_room(rules, len(everyone))
    if question := strangers.next_question(state, command):
        state.question = question
        return Result()
    if not (people := [person for person in everyone if person.name != ME]):
        return Result([Event.of("never_mind")])
    stage = state.stage
    if isinstance(stage, ActiveGame) and stage.finished:
        game = stage.content.game.name
        stage = state.new_setup(game, (), ask_game=stage.content.id != game)
    places = _places(state, stage, people, command)
    # Whoever says "me and Leo" has still to choose a hero.
    how = command.word("how") if len(people) == len(everyone) else "too"
    if isinstance(stage, Setup):
        return _in_set_up(state, stage, places, command.but(how=how))
    return _in_game(state, stage, places, command.but(how=how))


def _places(
    state: DialogueState, stage: Setup | ActiveGame, people: Sequence[Person], command: Command
) -> list[Place]:
    """Each keeps their hero, or takes over one that has no name, or gets their last one."""
    game, kinds = stage.content.game.name, list(stage.content.game.rules.heroes)
    party, store = stage.state.party, state.library.players
    takes_over = command.word("how") != "too" or stage.state.phase == "name"
    free = [hero for hero in party if not hero.name and takes_over]
    pictures = strangers.pictures_in(command)
    places: list[Place] = []
    for person in people:
        hero = players.hero_of(state, person.name) if stage is state.stage else None
        known = store.get(person.name) or Player(name=person.name)
        usual = [known.heroes.get(game), *reversed(known.heroes.values())]
        taken = [*(each.kind for each in party), *(each.kind for each in places)]
        spare = [kind for kind in kinds if kind not in taken]
        wanted = [person.hero, hero and hero.kind, *usual, *spare, kinds[0]]
        kind = next(str(kind) for kind in wanted if kind in kinds)
        if not hero and (hero := next((each for each in free if each.kind == kind), None)):
            free = [each for each in free if each is not hero]
        age = person.age or known.age or (hero.age if hero else None)
        portrait = pictures.get(person.name) or known.portrait
        player = known.model_copy(update={"age": age, "portrait": portrait})
        places.append(Place(player, kind, hero))
    for n, (place, person) in enumerate(zip(places, people, strict=True)):
        if free and not (place.hero or person.hero):
            hero = free.pop(0)
            places[n] = Place(place.player, hero.kind, hero)
    return places


def _keep(state: DialogueState, command: Command, places: Sequence[Place]) -> None:
    game = state.content.game.name
    players.keep(state, command, [place.player.as_hero(game, place.kind) for place in places])


def _in_set_up(
    state: DialogueState, setup: Setup, places: Sequence[Place], command: Command
) -> Result:
    rules, how = setup.content.game.rules, command.word("how")
    theirs = {id(place.hero): place for place in places if place.hero}
    before = [] if how == "all" else setup.state.heroes
    order: list[Place | Hero] = [theirs.get(id(hero), hero) for hero in before]
    order += [place for place in places if place not in order]
    seats.check_room(rules, len(order))
    heroes = [_hero_at(each) if isinstance(each, Place) else each.clone() for each in order]
    seated = [hero for hero in heroes if hero.colour]  # first, so that nobody takes their colours
    for hero in [hero for hero in heroes if not hero.colour]:
        seats.keep_colour(rules, seated, hero.kind)
        seats.take_seat(rules, seated, hero)
    plan = setup.state.model_copy(update={"heroes": heroes})
    is_whole = how in ("all", "one") or len(order) == rules.most_players
    if plan.phase == "game":
        plan.is_everyone |= is_whole
    elif is_whole or plan.phase == "name":
        plan.phase = "hero"
    state.go_to(replace(setup, state=plan), command)
    _keep(state, command, places)
    welcome = _welcome(places)
    if not is_whole or plan.phase == "game":
        return Result([welcome])
    begun = move(state, Command("begin"))
    return replace(begun, events=[welcome, *begun.events])


def _hero_at(place: Place) -> Hero:
    colour = place.hero.colour if place.hero and place.hero.kind == place.kind else None
    return Hero(kind=place.kind, colour=colour, name=place.player.name, age=place.player.age)


def _welcome(places: Sequence[Place]) -> Event:
    party = (
        Event.of("player_as", player=players.named(p.player.name), kind=p.kind) for p in places
    )
    return Event.of("players_seated", players=tuple(party))


def _in_game(
    state: DialogueState, active: ActiveGame, places: Sequence[Place], command: Command
) -> Result:
    staying = [id(place.hero) for place in places]
    party = active.state.party if command.word("how") == "all" else []
    leaving = [hero for hero in party if id(hero) not in staying]
    if leaving and not command.has("agreed"):
        prompt = Event.of("ask_sit_out", heroes=tuple(hero.id for hero in leaving))
        state.question = strangers.SitOut(prompt, command)
        return Result()
    places = [replace(place, kind=place.hero.kind) if place.hero else place for place in places]
    names, joins = [], []
    for place in places:
        name, age, hero = place.player.name, place.player.age, place.hero
        if not hero:
            joins.append(Command.of("join", hero=place.kind, name=name, age=age))
        elif (hero.name, hero.age) != (name, age):
            names.append(hero.named_in("name").but(name=name, age=age))
    step = active.decide(*names)
    for hero in leaving:  # by seat, as a twin who joins may give them a colour
        seat = next(n for n, each in enumerate(active.state.heroes) if each is hero)
        while joins and len(step.state.party) < active.game.rules.most_players:
            step = active.decide(joins.pop(0), after=step)
        step = active.decide(step.state.heroes[seat].named_in("leave"), after=step)
    step = active.decide(*joins, after=step)
    _keep(state, command, places)
    told = [e for e in step.events if e.name not in ("hero_joins", "hero_named", "hero_aged")]
    return Result([_welcome(places), *told], step=step if step.commands else None)


def after_choosing_a_game(
    state: DialogueState, before: Setup | ActiveGame, command: Command, result: Result
) -> Result:
    """Seats the players who were named while Raven was still asking which game."""
    now = state.stage
    was_named = isinstance(before, Setup) and before.state.is_everyone
    is_chosen = isinstance(now, Setup) and (before.state.phase, now.state.phase) == ("game", "hero")
    if not (was_named and is_chosen and COMMANDS[command.name].grave) or result.step:
        return result
    people = [Person(hero.name) for hero in before.state.heroes if hero.name]
    seated = seat_players(state, Command.of("players", how="all", **as_slots(people)))
    same_game = now.content.game.name == before.content.game.name
    return replace(seated, events=[*result.events, *seated.events[same_game:]])
