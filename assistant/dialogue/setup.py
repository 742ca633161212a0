"""The conversation before a game: which game, which heroes, their names, and which rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, cast

from assistant.content.game_content import GameContent
from assistant.game import seats
from assistant.game.junior.game import Junior
from assistant.game.machine import THEN, Phases, Play, Row
from assistant.game.moves import Command, Event, Refused
from assistant.game.state import Hero, State
from assistant.progress.active_game import Lineup
from assistant.progress.save import DiceMode

_NAMES_OFFERED = 2
_STORIES = (Command.of("quest", mode="mission"), Command("quest"), Command.of("quest", mode="tale"))


class Plan(State[Hero]):
    """What has been chosen so far. Its phase is what Raven is asking for."""

    dice: DiceMode | None = None
    names_seen: int = 0
    is_everyone: bool = False  # the players were all named before the game was


_Planning = Play[Any, Plan]


def _add_heroes(play: _Planning) -> None:
    kinds, heroes = play.command.every("hero"), play.state.heroes
    seats.check_room(play.rules, len(heroes) + len(kinds))
    for kind in kinds:
        seats.keep_colour(play.rules, heroes, str(kind))
    joined = [seats.take_seat(play.rules, heroes, Hero(kind=str(kind))) for kind in kinds]
    play.events += [Event.of("hero_joins", hero=hero.id) for hero in joined]


def _remove_hero(play: _Planning) -> None:
    heroes = play.state.heroes
    gone = heroes.pop(seats.find_seat(heroes, play.command, -1))
    play.events.append(Event.of("hero_leaves", hero=gone.id))


def _name_hero(play: _Planning) -> None:
    heroes = play.state.heroes
    seat = seats.find_seat(heroes, play.command, len(heroes) - 1)
    if name := play.command.word("name"):
        seats.check_name(heroes, seat, name)
        play.state.names_seen += 1
    seats.introduce(play, heroes[seat], "hero_named" if heroes[seat].name else "hero_met")


def _offer_other_names(play: _Planning) -> None:
    play.state.names_seen += _NAMES_OFFERED


def _choose_preset(play: _Planning) -> None:
    preset = play.command.word("preset")
    play.state.settings |= play.rules.preset(preset)
    play.events.append(Event.of("preset_chosen", preset=preset))


def _choose_setting(play: _Planning) -> None:
    setting, value = str(play.command.word("setting")), str(play.command.word("value"))
    play.state.settings[setting] = value
    play.events.append(Event.of("setting_changed", setting=setting, value=value))


def _choose_dice(play: _Planning) -> None:
    play.state.dice = cast(DiceMode, play.command.word("mode"))
    play.events.append(Event.of("dice_mode", play.state.dice))


def _ask_which_hero(play: _Planning) -> None:
    raise Refused("choose_hero", choices=tuple(play.rules.heroes))


def _has_party(play: _Planning) -> bool:
    return bool(play.state.heroes)


def _gives_name(play: _Planning) -> bool:
    return _has_party(play) and play.command.has("name")


def _gives_name_or_age(play: _Planning) -> bool:
    return _gives_name(play) or (_has_party(play) and play.command.has("age"))


def _gives_heroes(play: _Planning) -> bool:
    return play.command.has("hero")


def _needs_name(play: _Planning) -> bool:
    return play.rules.names_at_setup and len(play.command.every("hero")) == 1


def _table_is_full(play: _Planning) -> bool:
    return bool(len(play.state.heroes) == play.rules.most_players)


def _needs_preset(play: _Planning) -> bool:
    return bool(play.rules.presets) and set(play.state.settings) <= {*play.rules.outside_presets}


_ASKING = ["game", "hero", "name", "preset"]
_JOINING, _DECLINING = ("pick", "join", "party"), ("no", "carry_on")

PHASES: Phases[Any, Plan] = Phases(
    [
        *(Row(t, "name", "seated", [_name_hero], _gives_name) for t in ("pick", "name")),
        *(Row(t, _ASKING, None, [_name_hero], _gives_name_or_age) for t in ("pick", "name")),
        *(Row(t, _ASKING, "name", [_add_heroes], _needs_name) for t in _JOINING),
        *(Row(t, _ASKING, "seated", [_add_heroes], _gives_heroes) for t in _JOINING),
        *(Row(t, "hero", None, [_ask_which_hero]) for t in ("yes", "join")),
        Row("other_names", "name", None, [_offer_other_names]),
        *(Row(t, "name", "seated") for t in _DECLINING),
        Row(THEN, "seated", "party_complete", when=_table_is_full),
        Row(THEN, "seated", "hero"),
        Row("leave", _ASKING, "hero", [_remove_hero], _has_party),
        *(Row(t, "preset", "ready") for t in ("begin", *_DECLINING)),
        *(Row(t, _ASKING, "party_complete", when=_has_party) for t in ("begin", *_DECLINING)),
        Row(THEN, "party_complete", "preset", when=_needs_preset),
        Row(THEN, "party_complete", "ready"),
        Row("preset", "preset", "ready", [_choose_preset]),
        Row("preset", _ASKING, None, [_choose_preset]),
        Row("set", _ASKING, None, [_choose_setting]),
        Row("dice", _ASKING, None, [_choose_dice]),
    ]
)


def suggest_names(content: GameContent, heroes: Sequence[Hero], start: int) -> tuple[str, ...]:
    taken = {str(hero.name).casefold() for hero in heroes}
    free = [name for name in content.grammar.suggested_names if name.casefold() not in taken]
    return tuple(free[(start + n) % len(free)] for n in range(min(_NAMES_OFFERED, len(free))))


@dataclass(frozen=True)
class Setup:
    """Each step makes a new one, so that undo has only to keep the old."""

    content: GameContent
    state: Plan
    last_time: Lineup | None
    may_replace: frozenset[str]  # the unfinished games that the family has agreed to put away

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.state.heroes, self.state.settings, self.state.dice or "heroes")

    def step(self, command: Command) -> tuple[Self, list[Event]]:
        """Raises Refused. The game can start once the phase is "ready"."""
        play = Play(self.content.game.rules, self.state.clone(), command)
        if command.name not in PHASES.triggers(self.state.phase) or not PHASES.run(play):
            raise Refused("setup_first")
        return replace(self, state=play.state), play.events

    def prompt(self) -> Event:
        plan, rules = self.state, self.content.game.rules
        match plan.phase:
            case "game":
                return Event.of("ask_game", choices=tuple(self.content.games))
            case "name":
                return Event.of("ask_name", hero=plan.heroes[-1].id, choices=self._names())
            case "preset":
                return Event.of(
                    "ask_preset", "quest" if self._quests() else None, choices=tuple(rules.presets)
                )
        if plan.heroes:
            return Event.of("ask_another_hero")
        event = "ask_hero_or_same" if self.last_time else "ask_hero"
        return Event.of(event, choices=tuple(rules.heroes))

    def offers(self) -> list[Command]:
        plan, rules = self.state, self.content.game.rules
        same = [Command("same")] if self.last_time and not plan.heroes else []
        match plan.phase:
            case "game":
                games = (Command.of("game", game=game) for game in self.content.games)
                return [*self._known(_STORIES), *games, *same]
            case "name":
                names = [Command.of("pick", name=name) for name in self._names()]
                return [*names, Command("other_names"), Command("no")]
            case "preset":
                presets = [Command.of("preset", preset=preset) for preset in rules.presets]
                return [*self._quests(), *presets]
        heroes = [Command.of("pick", hero=kind) for kind in rules.heroes]
        return [*heroes, *([Command("begin")] if plan.heroes else same)]

    def _quests(self) -> list[Command]:
        """The stories that can be played with Junior's heroes, in place of a preset."""
        if self.content.game.name != Junior.name:
            return []
        own = [Command.of("quest", quest=name) for name in self.content.quests]
        return self._known([*_STORIES, *own, Command.of("quest", mode="story")])

    def _known(self, commands: Sequence[Command]) -> list[Command]:
        """A family's own preset can have taken a sentence."""
        return [command for command in commands if command in self.content.phrasebook().wordings]

    def _names(self) -> tuple[str, ...]:
        return suggest_names(self.content, self.state.heroes, self.state.names_seen)
