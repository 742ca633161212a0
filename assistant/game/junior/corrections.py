"""Corrections to health and treasure."""

from assistant.game import corrections
from assistant.game.junior import piles
from assistant.game.junior.state import JuniorPlay
from assistant.game.moves import Command, Refused


def check(play: JuniorPlay) -> Command:
    command = corrections.check(play, piles.targets(play), lambda _: play.rules.hero_hp)
    if command.has("target") and command.number("hp") == 0 and play.state.doing:
        raise Refused("roll_first")
    return command


def correct(play: JuniorPlay) -> None:
    command, state = play.command, play.state
    if command.has("treasure"):
        hero = state.heroes[command.number("seat")]
        hero.treasure = command.number("treasure")
        play.tell("treasure_corrected", hero=hero.id, treasure=hero.treasure)
    elif command.has("seat"):
        seat, hp, call = command.number("seat"), corrections.tell(play), state.close_call
        if call and call.seat == seat and call.hp == state.heroes[seat].hp < hp:
            state.close_call = None  # that wound was a mistake
        state.heroes[seat].hp = hp
    elif command.number("hp"):
        state.monsters[command.number("target")].hp = corrections.tell(play)
    else:  # Raven does not know who beat it, so nobody gets the credit
        corrections.tell(play, "removed")
        kind, state.arrival = state.monsters.pop(command.number("target")).kind, None
        if play.rules.monsters[kind].size == "boss":
            state.outcome = "won"
            play.tell("boss_beaten", "corrected", monster=kind)
