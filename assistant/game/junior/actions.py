"""Searching, healing and levelling up, and the passing of the turn."""

from assistant.game import seats
from assistant.game.junior import fate
from assistant.game.junior.rules import JuniorRules
from assistant.game.junior.state import Adventurer, JuniorPlay
from assistant.game.moves import Command, Refused


def new_hero(rules: JuniorRules, kind: str) -> Adventurer:
    return Adventurer(kind=kind, hp=rules.hero_hp, played=False)


def check_hero_is_able(play: JuniorPlay) -> Command:
    state = play.state
    if play.command.word("hero") not in (None, state.hero.kind):
        raise Refused("not_your_turn", hero=state.hero.id)
    if state.hero.hp == 0:
        raise Refused("too_tired")
    return Command(play.command.name)


def check_explore(play: JuniorPlay) -> Command:
    if play.state.no_doors:
        raise Refused("still_no_doors")
    return check_hero_is_able(play)


def begin_search(play: JuniorPlay) -> None:
    play.state.doing, play.state.arrival = "search", None


def is_search(play: JuniorPlay) -> bool:
    return play.state.doing == "search"


def wakes_monster(play: JuniorPlay) -> bool:
    return is_search(play) and fate.effect(play).bad > 0


def find_treasure(play: JuniorPlay) -> None:
    hero, found = play.state.hero, fate.effect(play).good
    hero.treasure += found
    hero.found += found
    play.tell("treasure_found" if found else "nothing_found", found=found, treasure=hero.treasure)


def begin_healing(play: JuniorPlay) -> None:
    state = play.state
    state.doing, state.target, state.arrival = "heal", play.command.number("seat"), None


def heal(play: JuniorPlay) -> None:
    state, gained = play.state, fate.effect(play).good
    patient = state.heroes[state.target]
    patient.hp += gained
    is_friend = state.target != state.turn
    if gained and is_friend and state.target not in state.hero.healed:
        state.hero.healed.append(state.target)
    if gained:
        event = "friend_healed" if is_friend else "self_healed"
    else:
        event = "already_full" if patient.hp >= play.rules.hero_hp else "no_healing"
    play.tell(event, friend=patient.id, gained=gained, hp=patient.hp)


def level_price(play: JuniorPlay) -> int:
    return play.rules.level_price + play.state.hero.levels


def check_level_up(play: JuniorPlay) -> Command:
    hero, levels, price = play.state.hero, play.state.settings["levels"], level_price(play)
    if levels == "off":
        raise Refused("levels_are_off")
    check_hero_is_able(play)
    if (levels == "once" and hero.levels) or fate.dice_of(play, hero) >= play.rules.most_dice:
        raise Refused("top_level")
    if min(len(hero.trophies), hero.treasure) < price:
        raise Refused(
            "cannot_level", price=price, defeats=len(hero.trophies), treasure=hero.treasure
        )
    return Command.of("level_up", price=price)


def level_up(play: JuniorPlay) -> None:
    hero, price = play.state.hero, play.command.number("price")
    play.state.arrival = None
    hero.levels += 1
    hero.treasure -= price
    die = "d20" if fate.uses_d20(play) else None
    play.tell("levelled_up", die, dice=fate.dice_of(play, hero), price=price)
    if play.state.settings["level_cost"] == "spend":
        # The smallest go back, as a big one may be holding a gate open.
        hero.trophies = sorted(hero.trophies, key=play.rules.most_hp)[price:]
        play.tell("monsters_spent", price=price)


def too_tired_to_go_on(play: JuniorPlay) -> bool:
    """A correction has tired the hero in the middle of an attack or a search."""
    return play.state.hero.hp == 0 and play.state.doing != "heal"


def drop_roll(play: JuniorPlay) -> None:
    state = play.state
    state.doing, state.faces, state.fixed, state.picked_up, state.target = None, [], [], 0, 0


def skip_turn(play: JuniorPlay) -> None:
    play.state.arrival = None
    play.tell("turn_skipped")


def next_turn(play: JuniorPlay) -> None:
    drop_roll(play)
    play.state.no_doors = False
    play.state.pass_turn()


def leave_in_turn(play: JuniorPlay) -> None:
    seats.leave(play)
    play.state.arrival = None
