"""Corrections to hands, surges and monsters' health."""

from assistant.game import corrections
from assistant.game.cards import hands, monsters
from assistant.game.cards.state import CardsPlay
from assistant.game.moves import Command, Refused


def check(play: CardsPlay) -> Command:
    if play.command.has("surges") and play.command.number("surges") > play.rules.surges:
        raise Refused("too_many_surges", most=play.rules.surges)
    dealt, rival = monsters.as_targets(play), play.state.hero.rival
    return corrections.check(play, dealt, lambda hero: hero.hand + hands.room(play, hero), rival)


def correct(play: CardsPlay) -> None:
    command = play.command
    if command.has("target"):
        monster = play.state.monsters[command.number("target")]
        monster.hp = corrections.tell(play, None if command.number("hp") else "removed")
        monster.extra_wounds = 0
        return
    hero = play.state.heroes[command.number("seat")]
    if command.has("surges"):
        given_back = max(0, command.number("surges") - hero.surges)
        hero.hands_lost = max(0, hero.hands_lost - given_back)
        hero.surges = command.number("surges")
        play.tell("surges_corrected", hero=hero.id, surges=hero.surges)
    else:
        hand = corrections.tell(play, "hand")
        hands.draw(hero, max(0, hand - hero.hand))
        hands.discard(hero, hero.hand - hand)
    hero.out = hero.out and not (hero.hand or hero.surges)
