"""A hero's ten cards: drawing, discarding, surges and going out."""

from assistant.game.cards.rules import CardHeroStats, CardRules
from assistant.game.cards.state import CardHero, CardsPlay


def new_hero(rules: CardRules, kind: str) -> CardHero:
    hand, deck = rules.heroes[kind].hand, rules.deck - rules.heroes[kind].hand
    return CardHero(kind=kind, hand=hand, deck=deck, surges=rules.surges, played=False)


def stats(play: CardsPlay, hero: CardHero | None = None) -> CardHeroStats:
    return play.rules.heroes[(hero or play.state.hero).kind]


def room(play: CardsPlay, hero: CardHero) -> int:
    return max(0, min(stats(play, hero).hand - hero.hand, hero.deck + hero.discards))


def draw(hero: CardHero, count: int) -> None:
    """When the deck runs out, the discards become the new deck."""
    if count > hero.deck:
        hero.deck, hero.discards = hero.deck + hero.discards, 0
    hero.hand, hero.deck = hero.hand + count, hero.deck - count


def draw_up_to(play: CardsPlay, hero: CardHero, most: int, event: str) -> None:
    count = min(most, room(play, hero))
    variant = "none" if not count else "reshuffle" if count > hero.deck else None
    draw(hero, count)
    play.tell(event, variant, hero=hero.id, count=count, hand=hero.hand)


def discard(hero: CardHero, count: int) -> int:
    count = min(count, hero.hand)
    hero.hand, hero.discards = hero.hand - count, hero.discards + count
    return count


def fresh_hand(play: CardsPlay, hero: CardHero) -> None:
    hero.hand = stats(play, hero).hand
    hero.deck, hero.discards = play.rules.deck - hero.hand, 0


def _empty_handed(play: CardsPlay) -> list[CardHero]:
    return [hero for hero in play.state.heroes if not hero.hand and not hero.out]


def a_hand_is_empty(play: CardsPlay) -> bool:
    return bool(_empty_handed(play))


def surge_or_go_out(play: CardsPlay) -> None:
    for hero in _empty_handed(play):
        hero.hands_lost += 1
        if hero.surges:
            hero.surges -= 1
            fresh_hand(play, hero)
            variant = None if hero.surges else "last"
            play.tell("surge_spent", variant, hero=hero.id, hand=hero.hand, surges=hero.surges)
        else:
            hero.out, hero.boost = True, 0
            play.tell("hero_out" if play.state.still_in else "last_hero_out", hero=hero.id)
