"""The rules of a duel, one function each."""

from assistant.game import corrections
from assistant.game.dice import Dice
from assistant.game.horrified.rules import DuellistStats, DuelRules, Special, Stats
from assistant.game.horrified.state import Duellist, Duels
from assistant.game.machine import Play
from assistant.game.moves import Command, Event, Refused
from assistant.game.targets import Target, find

DuelPlay = Play[DuelRules, Duels]
MONSTERS_TURN = ("monster_attack", "monster_damage")


def new_hero(rules: DuelRules, kind: str) -> Duellist:
    return Duellist(kind=kind, hp=rules.heroes[kind].hp)


def hero_stats(play: DuelPlay) -> DuellistStats:
    return play.rules.heroes[play.state.hero.kind]


def monster_stats(play: DuelPlay) -> Stats:
    return play.rules.monsters[str(play.state.monster)]


def special(play: DuelPlay) -> Special:
    return play.rules.specials[hero_stats(play).special]


def _attacker_and_target(play: DuelPlay) -> tuple[Stats, Stats]:
    hero, monster = hero_stats(play), monster_stats(play)
    return (monster, hero) if play.state.phase in MONSTERS_TURN else (hero, monster)


def damage_dice(play: DuelPlay) -> Dice:
    """A critical hit doubles the dice, but not the modifier. A special is never critical."""
    if play.state.phase == "special_damage" and (dice := special(play).damage):
        return dice
    dice = _attacker_and_target(play)[0].damage
    return dice.doubled() if play.state.critical else dice


def _tell(play: DuelPlay, event: str, **facts: object) -> None:
    play.tell(event, play.state.monster, monster=play.state.monster, **facts)


def begin(play: DuelPlay) -> None:
    state = play.state
    state.turn, state.outcome, state.special_used = play.command.number("seat"), None, False
    for hero in state.heroes:
        hero.hp = play.rules.heroes[hero.kind].hp


def meet_monster(play: DuelPlay) -> None:
    play.state.monster = list(play.rules.monsters)[play.command.number() - 1]
    play.state.monster_hp = monster_stats(play).hp
    _tell(play, "monster_appears")


def note_initiative(play: DuelPlay) -> None:
    play.state.initiative_roll = play.command.number()


def hero_is_first(play: DuelPlay) -> bool:
    """Both add the same bonus, and the hero wins a tie."""
    return play.state.initiative_roll >= play.command.number()


def tell_initiative(play: DuelPlay) -> None:
    """Like every roll, these are said as the dice show them, without the bonus."""
    ours, theirs = play.state.initiative_roll, play.command.number()
    order = "hero_first" if ours > theirs else "monster_first"
    _tell(play, "initiative_tied" if ours == theirs else order, ours=ours, theirs=theirs)


def attack_hits(play: DuelPlay) -> bool:
    roll, (attacker, target) = play.command.number(), _attacker_and_target(play)
    return roll >= play.rules.critical_face or roll + attacker.attack >= target.ac


def attack(play: DuelPlay) -> None:
    roll, who = play.command.number(), "monster" if play.state.phase in MONSTERS_TURN else "hero"
    play.state.critical = roll >= play.rules.critical_face
    result = "crits" if play.state.critical else "hits" if attack_hits(play) else "misses"
    _tell(play, f"{who}_{result}", roll=roll)


def hurt_monster(play: DuelPlay) -> None:
    damage = damage_dice(play).total(play.command.number())
    hp = play.state.monster_hp = max(0, play.state.monster_hp - damage)
    _tell(play, "monster_hurt" if hp else "last_blow", damage=damage, hp=hp)


def hurt_hero(play: DuelPlay) -> None:
    damage = damage_dice(play).total(play.command.number())
    hp = play.state.hero.hp = max(0, play.state.hero.hp - damage)
    _tell(play, "hero_hurt" if hp else "last_blow", damage=damage, hp=hp)


def check_special(play: DuelPlay) -> Command:
    own = hero_stats(play).special
    if play.command.word("special") not in (None, own):
        raise Refused("not_your_special", special=own, hero=play.state.hero.id)
    if play.state.special_used:
        raise Refused("special_spent", special=own)
    if special_heals(play) and play.state.hero.hp >= _most_hp(play, play.state.hero):
        raise Refused("already_well", special=own)
    return Command("special")


def special_heals(play: DuelPlay) -> bool:
    return special(play).heals is not None


def use_special(play: DuelPlay) -> None:
    play.state.special_used = True
    name, hero = hero_stats(play).special, play.state.hero
    play.tell("special_used", name, special=name, monster=play.state.monster)
    if heals := special(play).heals:
        gained = min(heals, _most_hp(play, hero) - hero.hp)
        hero.hp += gained
        _tell(play, "hero_healed", gained=gained, hp=hero.hp)


def _most_hp(play: DuelPlay, hero: Duellist) -> int:
    stats = play.rules.heroes[hero.kind]
    beyond = play.rules.specials[stats.special].heals or 0
    return stats.hp + (beyond if play.state.settings.get("overheal") == "on" else 0)


def _targets(play: DuelPlay) -> list[Target]:
    kind = play.state.monster
    return [Target(kind, play.state.monster_hp, monster_stats(play).hp)] if kind else []


def check_monster(play: DuelPlay) -> Command:
    find(_targets(play), play.command)
    return play.command.but(monster=None)


def check_correction(play: DuelPlay) -> Command:
    return corrections.check(play, _targets(play), lambda hero: _most_hp(play, hero))


def correct(play: DuelPlay) -> None:
    if play.command.has("target"):
        play.state.monster_hp = corrections.tell(play)
    else:
        play.state.heroes[play.command.number("seat")].hp = corrections.tell(play)


def one_is_down(play: DuelPlay) -> bool:
    return 0 in (play.state.monster_hp, play.state.hero.hp)


def end(play: DuelPlay) -> None:
    """Won or lost if one side has no health left, and otherwise called off."""
    state, hero = play.state, play.state.hero
    if state.monster and state.monster_hp == 0:
        this_win, state.outcome = (hero.hp, state.monster), "won"
        hero.wins, hero.closest_win = hero.wins + 1, min(this_win, hero.closest_win or this_win)
    elif state.monster and hero.hp == 0:
        hero.losses, state.outcome = hero.losses + 1, "lost"
    else:
        state.outcome = "fled"
    _tell(play, "called_off" if state.outcome == "fled" else f"duel_{state.outcome}")
    state.monster, state.monster_hp, state.critical = None, 0, False
    state.pass_turn()


def deeds(state: Duels) -> list[Event]:
    told = [
        Event.of("deed_duels" if h.wins else "deed_watch", hero=h.id, wins=h.wins, losses=h.losses)
        for h in state.heroes
        if h.wins or h.losses
    ]
    if wins := [(*hero.closest_win, hero.id) for hero in state.heroes if hero.closest_win]:
        hp, monster, hero = min(wins)
        told.append(Event.of("deed_closest_win", hero=hero, monster=monster, hp=hp))
    return told


def finish(play: DuelPlay) -> None:
    """The players say how the board game ended, as Raven cannot see it."""
    result = play.command.word("result")
    play.state.outcome = "won" if result == "won" else "lost" if result == "lost" else "fled"
    play.events += [Event.of("evening_ends", result), *deeds(play.state)]


def skip_turn(play: DuelPlay) -> None:
    play.tell("turn_skipped")
    play.state.pass_turn()
