"""What a game of cards has to remember."""

from assistant.game.cards.rules import Attack, CardRules
from assistant.game.machine import Play
from assistant.game.state import Explorer, SavedData, State


class CardHero(Explorer):
    hand: int
    deck: int
    discards: int = 0
    surges: int
    out: bool = False
    boost: int = 0  # added to the next attack
    rival: int | None = None  # the tile of the monster last fought
    # For the ending.
    hits: int = 0
    hands_lost: int = 0


class TileMonster(SavedData):
    kind: str
    hp: int
    weakened: int = 0  # taken from its next attack
    met: bool = False
    extra_wounds: int = 0  # those that would have felled it when its toughness dropped


class Castle(State[CardHero]):
    wave: int = 1
    # One for each tile. The fallen stay, so that twins keep their order.
    monsters: list[TileMonster] = []
    toughness: float = 1  # the one that their HP was last worked out for
    may_swap: bool = True
    spent: list[str] = []  # the monster deck's discards
    bells: int = 0
    turns_since_bell: int = 0
    # This turn.
    dailies: int = 0
    blues: int = 0
    attacked: list[int] = []
    attack: Attack = "at_will"
    foe: int = 0  # the tile of the monster that is being attacked, or that is acting
    adjacent: bool = False  # the players have said that it is next to the hero

    @property
    def monster(self) -> TileMonster:
        return self.monsters[self.foe]

    @property
    def standing(self) -> list[int]:
        return [tile for tile, monster in enumerate(self.monsters) if monster.hp]

    @property
    def still_in(self) -> list[CardHero]:
        return [hero for hero in self.party if not hero.out]


CardsPlay = Play[CardRules, Castle]
