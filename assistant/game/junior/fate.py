"""Reading Fate dice, or a d20 in their place, and rolling them again."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.game.dice import D20, Dice
from assistant.game.junior import piles
from assistant.game.junior.rules import MOST_DICE
from assistant.game.junior.state import Adventurer, JuniorPlay, Monster
from assistant.game.moves import Command, Refused

PAIR = 2


@dataclass(frozen=True)
class Effect:
    """Hits on the monster, treasure or healing; and hits on the hero, or a wandering monster."""

    good: int
    bad: int


def dice_of(play: JuniorPlay, hero: Adventurer) -> int:
    return min(play.rules.dice + hero.levels, max(play.rules.dice, play.rules.most_dice))


def uses_d20(play: JuniorPlay) -> bool:
    return play.state.settings["die"] == "d20"


def wanted(play: JuniorPlay, extra: int = 0) -> Dice:
    """What the hero rolls, with any extra dice."""
    count = min(dice_of(play, play.state.hero) + extra, MOST_DICE)
    return D20 if uses_d20(play) else Dice.of_fate(count)


def steps(play: JuniorPlay, hero: Adventurer) -> int:
    """The squares that a hero may move."""
    by_speed = play.state.settings["movement"] == "speed" and hero.hp
    return play.rules.heroes[hero.kind].speed if by_speed else hero.hp


def target(play: JuniorPlay) -> Monster:
    return play.state.monsters[play.state.target]


def trait(play: JuniorPlay) -> str | None:
    """The colour of the monster under attack, if its trait is in play."""
    if play.state.doing not in ("fight", "shoot") or play.state.settings["traits"] == "off":
        return None
    return piles.colour_of(play, target(play).kind)


def effect_of(play: JuniorPlay, faces: Sequence[str]) -> Effect:
    """Pluses and minuses both land; they never cancel."""
    state, pluses, minuses = play.state, faces.count("plus"), faces.count("minus")
    match state.doing:
        case "fight":
            return Effect(min(pluses, target(play).hp), min(minuses, state.hero.hp))
        case "shoot":
            return Effect(int(pluses >= PAIR), int(minuses >= PAIR))
        case "search":
            return Effect(0, 1) if minuses >= PAIR else Effect(pluses, 0)
    return Effect(min(pluses, max(0, play.rules.hero_hp - state.heroes[state.target].hp)), 0)


def effect(play: JuniorPlay) -> Effect:
    return effect_of(play, play.state.faces + play.state.fixed)


def _echo(play: JuniorPlay) -> None:
    faces = play.state.faces + play.state.fixed
    pluses, minuses = faces.count("plus"), faces.count("minus")
    shown = "both" if pluses and minuses else "pluses" if pluses else "minuses" if minuses else None
    play.tell("dice_read", shown, pluses=pluses, minuses=minuses)


def read(play: JuniorPlay, extra: int = 0) -> None:
    state = play.state
    state.faces, state.fixed = [str(face) for face in play.command.every("fate")], []
    state.arrival, state.hero.played = None, True
    if not uses_d20(play):
        _echo(play)
        return
    bonus = (dice_of(play, state.hero) + extra - play.rules.dice) * play.rules.d20.per_extra_die
    total = play.command.number() + bonus
    state.faces = _as_faces(play, total)
    play.tell("d20_read", "bonus" if bonus else None, roll=play.command.number(), total=total)


def _as_faces(play: JuniorPlay, total: int) -> list[str]:
    """The Fate dice that have the same effect as a d20."""
    d20 = play.rules.d20
    if total >= d20.succeeds:
        return ["plus"] * (PAIR if total >= d20.double or play.state.doing == "shoot" else 1)
    if play.state.doing == "fight":
        return ["minus"] if total <= d20.hurts else []
    return ["minus"] * PAIR if total <= d20.fumbles else []


def read_again(play: JuniorPlay) -> None:
    play.state.fixed += map(str, play.command.every("fate"))
    play.state.picked_up = 0
    _echo(play)


def _worst_first(play: JuniorPlay) -> list[str]:
    return sorted((face for face in play.state.faces if face != "plus"), reverse=True)


def could_improve(play: JuniorPlay) -> bool:
    """Whether the re-rolls that the hero can pay for might change anything."""
    state = play.state
    if state.settings["rerolls"] == "off" or uses_d20(play):
        return False
    now = state.faces + state.fixed
    best = list(now)
    for face in _worst_first(play)[: state.hero.treasure // play.rules.reroll_price]:
        best[best.index(face)] = "plus"
    if effect_of(play, best) != effect_of(play, now):
        return True
    # A leader takes one plus away, so a spare one is worth having.
    return trait(play) == "grey" and effect_of(play, _less_a_plus(best)) != effect_of(
        play, _less_a_plus(now)
    )


def _less_a_plus(faces: list[str]) -> list[str]:
    rest = list(faces)
    if "plus" in rest:
        rest.remove("plus")
    return rest


def reroll_warning(play: JuniorPlay) -> str | None:
    """What to point out first: that a search would cost more than it wins, or both dice's price."""
    if play.state.doing == "search" and not effect(play).bad:
        return "search"
    can_pay = play.state.hero.treasure >= 2 * play.rules.reroll_price
    return "both" if can_pay and len(_worst_first(play)) > 1 else None


def rerolls(play: JuniorPlay) -> list[Command]:
    return [Command.of("reroll", die=die) for die in ("minus", "blank", "both")]


def check_reroll(play: JuniorPlay) -> Command:
    """Unless a die is named, the worst one is rolled again."""
    die, worst = play.command.word("die"), _worst_first(play)
    dice = worst[:2] if die == "both" else [die] if die else worst[:1]
    if len(dice) < (2 if die == "both" else 1) or dice[0] not in worst:
        raise Refused("no_such_die")
    if (price := len(dice) * play.rules.reroll_price) > play.state.hero.treasure:
        raise Refused("too_dear", price=price, treasure=play.state.hero.treasure)
    return Command.of("reroll", die=tuple(dice))


def pay_to_reroll(play: JuniorPlay) -> None:
    state, dice = play.state, play.command.every("die")
    for die in dice:
        state.faces.remove(str(die))
    state.picked_up = len(dice)
    state.hero.treasure -= len(dice) * play.rules.reroll_price
    play.tell("reroll_paid", treasure=state.hero.treasure)


def leader_forces_reroll(play: JuniorPlay) -> bool:
    has_plus = "plus" in play.state.faces + play.state.fixed
    return trait(play) == "grey" and has_plus and not uses_d20(play)


def give_up_a_plus(play: JuniorPlay) -> None:
    state = play.state
    state.faces, state.fixed, state.picked_up = [], _less_a_plus(state.faces + state.fixed), 1
    play.tell("leader_meddles", monster=target(play).kind)
