"""Moves that every table has: joining, leaving, naming a hero and changing a setting."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from assistant.game.machine import MoveRule, Play, Row
from assistant.game.moves import Command, Event, Refused, Unclear
from assistant.game.rules import Rules
from assistant.game.state import H, Hero

AnyPlay = Play[Any, Any]
LONGEST_NAME = 30


def take_seat(rules: Rules, heroes: list[H], hero: H) -> H:
    """Seat a hero last."""
    heroes.append(hero)
    _colour_twins(rules, heroes, hero)
    return hero


def keep_colour(rules: Rules, heroes: Sequence[Hero], kind: str) -> None:
    """Before a twin comes to the table, names the colour that the first is already wearing."""
    twins, worn = [hero for hero in heroes if hero.kind == kind], rules.wears.get(kind)
    if worn in rules.colours and all(twin.colour != worn for twin in twins):
        for twin in twins:
            if twin.playing and not twin.colour:
                twin.colour = worn


def _colour_twins(rules: Rules, heroes: Sequence[Hero], newest: Hero) -> None:
    """Two of a kind get colours, except for a hero whose twins have all left."""
    twins = [hero for hero in heroes if hero.kind == newest.kind]
    alone = sum(twin.playing for twin in twins) == 1
    for twin in twins:
        if not (twin.colour or (alone and twin is newest)):
            twin.colour = next(c for c in rules.colours if all(c != t.colour for t in twins))


def find_seat(heroes: Sequence[Hero], command: Command, otherwise: int) -> int:
    """The seat of the hero that a command names, or `otherwise` if it names none."""
    kind, colour = command.word("hero"), command.word("colour")
    if not (kind or colour):
        return otherwise
    found = [
        seat
        for seat, hero in enumerate(heroes)
        if hero.playing and kind in (None, hero.kind) and colour in (None, hero.colour)
    ]
    if not found:
        raise Refused("not_playing", who=" ".join(filter(None, (colour, kind))))
    if len(found) > 1:
        twins = [heroes[seat] for seat in found]
        answers = [hero.named_in("pick") for hero in twins]
        raise Unclear("which_hero", answers, choices=tuple(f"{h.colour} {h.kind}" for h in twins))
    return found[0]


def with_seat(play: AnyPlay) -> Command:
    """The command with a `seat` for the hero that it names, by default whose turn it is."""
    seat = find_seat(play.state.heroes, play.command, play.state.turn)
    return play.command.but(seat=seat, hero=None, colour=None)


def each_hero(play: AnyPlay) -> list[Command]:
    """The command as it stands, for the hero whose turn it is, then naming each of the others."""
    state = play.state
    others = [state.heroes[seat] for seat in state.seats_after(state.turn)[:-1]]
    return [play.command, *(hero.named_in(play.command.name) for hero in others)]


def check_room(rules: Rules, players: int) -> None:
    if players > rules.most_players:
        raise Refused("table_full", most=rules.most_players)


def check_name(heroes: Sequence[Hero], seat: int, name: str) -> None:
    """Raises Refused unless the hero in this seat may have the name."""
    if len(name) > LONGEST_NAME:
        raise Refused("name_too_long", most=LONGEST_NAME)
    if not any(map(str.isalpha, name)):
        raise Refused("name_needs_letters")
    if other := _namesake(heroes, heroes[seat], name):
        raise Refused("name_taken", name=other.name)


def _namesake(heroes: Sequence[Hero], hero: Hero, name: str) -> Hero | None:
    """Another hero with this name. One who has left has given it up."""
    others = (other for other in heroes if other.playing and other is not hero)
    return next((o for o in others if (o.name or "").casefold() == name.casefold()), None)


def introduce(play: AnyPlay, hero: Hero, event: str) -> None:
    """Gives a hero the command's name and age, and says them back."""
    if name := play.command.word("name"):
        hero.name = name
        play.tell(event, hero=hero.id, kind=hero.kind)
    if play.command.has("age"):
        hero.age = play.command.number("age")
        play.tell("hero_aged", None if name else "alone", hero=hero.id, age=hero.age)


def leaver_has_turn(play: AnyPlay) -> bool:
    return bool(play.command.number("seat") == play.state.turn)


def leave(play: AnyPlay) -> None:
    hero = play.state.heroes[play.command.number("seat")]
    hero.playing = False
    play.tell("hero_leaves", hero=hero.id)


def leave_in_turn(play: AnyPlay) -> None:
    leave(play)
    play.state.pass_turn()


def rows(phases: Sequence[str], new_hero: Callable[[Any, str], Hero]) -> list[Row[Any, Any]]:
    """A game lists its own row for `leave` with `leaver_has_turn` ahead of these."""

    def join(play: AnyPlay) -> None:
        kind, heroes = str(play.command.word("hero")), play.state.heroes
        twins = [hero for hero in heroes if hero.kind == kind]
        name, left = play.command.word("name"), [hero for hero in twins if not hero.playing]
        hero = min(
            left, key=lambda h: (bool(name) and h.name != name, bool(h.colour)), default=None
        )
        returns = hero is not None and not play.command.has("fresh") and name in (None, hero.name)
        keep_colour(play.rules, heroes, kind)
        if hero and returns:
            hero.playing = True
            hero.name = None if hero.name and _namesake(heroes, hero, hero.name) else hero.name
        elif hero and len(twins) >= len(play.rules.colours):  # no colour is left: reuse the seat
            seat = heroes.index(hero)
            hero = heroes[seat] = new_hero(play.rules, kind)
        else:
            heroes.append(hero := new_hero(play.rules, kind))
        _colour_twins(play.rules, heroes, hero)
        play.tell("hero_joins", hero=hero.id)
        if name:
            introduce(play, hero, "hero_named")
        elif returns:
            play.tell("hero_is_back", hero=hero.id, kind=kind)

    return [
        Row("join", phases, None, [join]),
        Row("leave", phases, None, [leave]),
        Row("name", phases, None, [_name]),
        Row("set", phases, None, [_set]),
        Row("preset", phases, None, [_preset]),
    ]


def _joins(play: AnyPlay) -> list[Command]:
    left = dict.fromkeys(hero.kind for hero in play.state.heroes if not hero.playing)
    joins = [Command.of("join", hero=kind) for kind in play.rules.heroes]
    return joins + [Command.of("join", hero=kind, fresh="new") for kind in left]


def _check_join(play: AnyPlay) -> Command:
    check_room(play.rules, len(play.state.party) + 1)
    if not play.command.has("hero"):
        kinds = tuple(play.rules.heroes)
        raise Unclear("which_hero", [Command.of("pick", hero=k) for k in kinds], choices=kinds)
    if name := play.command.word("name"):
        check_name([Hero(kind=""), *play.state.heroes], 0, name)
    return play.command


def _check_leave(play: AnyPlay) -> Command:
    command = with_seat(play)
    if len(play.state.party) == 1:
        raise Refused("last_hero")
    return command


def _check_naming(play: AnyPlay) -> Command:
    command = with_seat(play)
    if name := command.word("name"):
        check_name(play.state.heroes, command.number("seat"), name)
    return command


def _name(play: AnyPlay) -> None:
    introduce(play, play.state.heroes[play.command.number("seat")], "hero_named")


def explain(before: Mapping[str, str], after: Mapping[str, str]) -> list[Event]:
    """What each changed setting does."""
    changed = [f"{name}_{value}" for name, value in after.items() if before.get(name) != value]
    return [Event.of("setting_explained", change) for change in changed]


def _set(play: AnyPlay) -> None:
    setting, value = play.command.word("setting"), play.command.word("value")
    play.tell("setting_changed", setting=setting, value=value)
    play.events += explain({}, {str(setting): str(value)})
    play.state.settings[setting] = value


def _preset(play: AnyPlay) -> None:
    preset = play.command.word("preset")
    play.tell("preset_chosen", preset=preset)
    play.events += explain(play.state.settings, play.rules.preset(preset))
    play.state.settings |= play.rules.preset(preset)


def unlisted(play: AnyPlay) -> list[Command]:
    return []


MOVES: dict[str, MoveRule[Any, Any]] = {
    "join": MoveRule(_check_join, _joins, aside=True),
    "leave": MoveRule(
        _check_leave, lambda play: [hero.named_in("leave") for hero in play.state.party], aside=True
    ),
    "name": MoveRule(_check_naming, unlisted, aside=True),
    "set": MoveRule(choices=unlisted, aside=True),
    "preset": MoveRule(choices=unlisted, aside=True),
}
