"""A wave from start to end: the deal, passing the turn, the bell, winning and losing."""

from assistant.english import ORDINALS
from assistant.game.cards import hands, monsters
from assistant.game.cards.state import CardsPlay
from assistant.game.deeds import of_hero
from assistant.game.moves import STEP_DONE, Event


def announce(play: CardsPlay) -> None:
    state = play.state
    kinds = tuple(monster.kind for monster in state.monsters)
    play.tell("monsters_dealt", tiles=len(kinds), monsters=kinds)
    play.events.append(STEP_DONE)
    for tile, kind in zip(ORDINALS, kinds, strict=False):
        play.tell("monster_placed", tile=tile, monster=kind)
    if len(set(kinds)) < len(kinds):
        play.tell("twins_dealt")
    play.events.append(STEP_DONE)
    for hero in state.party:
        play.tell("hand_dealt", hero=hero.id, hand=hero.hand)
    play.events.append(STEP_DONE)


def hero_is_gone(play: CardsPlay) -> bool:
    return play.state.hero.out or not play.state.hero.playing


def next_hero(play: CardsPlay) -> None:
    play.state.may_swap = False
    play.state.pass_turn()
    while play.state.hero.out:
        play.state.pass_turn()


def ring_bell_if_due(play: CardsPlay) -> None:
    state, bell = play.state, play.rules.bell
    if monsters.are_gentle(play):
        return
    state.turns_since_bell += 1
    if state.turns_since_bell >= max(bell.rounds * len(state.still_in), bell.least_turns):
        state.bells, state.turns_since_bell = state.bells + 1, 0
        play.tell("bell_rings", attack=bell.attack, damage=bell.damage)


def all_are_out(play: CardsPlay) -> bool:
    return not play.state.still_in


def deeds(play: CardsPlay) -> list[Event]:
    told, heroes = [], play.state.heroes
    for hero in heroes:
        hits = Event.of("deed_hits", hero=hero.id, hits=hero.hits) if hero.hits else None
        told += of_hero(hero, heroes, lambda kind: play.rules.monsters[kind].hp, hits)
    closest = max(heroes, key=lambda hero: hero.hands_lost)
    if closest.hands_lost:
        once = "once" if closest.hands_lost == 1 else None
        told.append(Event.of("closest_call", once, hero=closest.id, times=closest.hands_lost))
    return told


def end(play: CardsPlay) -> None:
    """Won with no monster standing, lost with no hero in, and otherwise fled."""
    state = play.state
    state.outcome = "won" if not state.standing else "fled" if state.still_in else "lost"
    if play.command.name == "leave":
        play.tell("last_hero_left")
    event = {"won": "wave_won", "lost": "game_lost", "fled": "fled"}[state.outcome]
    play.tell(event, wave=state.wave)
    play.events += deeds(play)


def start_next_wave(play: CardsPlay) -> None:
    """Between waves everyone is back in, with a full hand and a surge regained."""
    state, rules = play.state, play.rules
    for hero in state.heroes:
        hands.fresh_hand(play, hero)
        hero.surges = min(rules.surges, hero.surges + rules.surges_regained)
        hero.out, hero.boost, hero.rival = False, 0, None
    state.wave, state.outcome, state.may_swap = state.wave + 1, None, True
    state.monsters, state.foe, state.spent = [], 0, []
    state.bells = state.turns_since_bell = 0
    state.pass_turn()
    play.tell("next_wave", wave=state.wave, surges=rules.surges_regained)
