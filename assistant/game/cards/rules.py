"""The shape of rules/cards.toml."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from assistant.game.rules import Amount, Bonus, Count, Entry, Rules

Attack = Literal["at_will", "daily", "common_attack"]


class CardHeroStats(Entry):
    hand: Annotated[int, Field(ge=2, le=20)]  # one card to play, and one to keep
    ac: Count
    speed: Count
    attack: Bonus = 6


class MonsterStats(Entry):
    ac: Count
    hp: Annotated[int, Field(ge=1, le=20)]
    attack: Bonus = 7
    damage: Count = 1
    figures: Annotated[int, Field(ge=0, le=5)] = 3


class Blue(Entry):
    boost: Count
    weaken: Count
    heal: Count


class Bell(Entry):
    rounds: Count
    least_turns: Count
    attack: Amount
    damage: Amount


class CardRules(Rules):
    deck: Count
    draw: Count
    surges: Annotated[int, Field(ge=0, le=9)]
    surges_regained: Amount
    dailies_a_turn: Count
    blues_a_turn: Count
    tiles: Annotated[int, Field(ge=1, le=8)]
    twins: Annotated[list[str], Field(min_length=5)]
    toughness: Annotated[list[Annotated[float, Field(gt=0, le=20)]], Field(min_length=5)]
    damage: dict[Attack, Count]
    blue: Blue
    bell: Bell
    heroes: Mapping[str, CardHeroStats]
    monsters: dict[str, MonsterStats]
    monster_deck: Annotated[dict[str, Literal["strike", "chase", "hesitate"]], Field(min_length=1)]

    @model_validator(mode="after")
    def _there_are_enough_cards(self) -> Self:
        for kind, hero in self.heroes.items():
            if hero.hand > self.deck:
                raise ValueError(f"heroes.{kind}.hand: use at most the deck's {self.deck} cards")
        if sum(monster.figures for monster in self.monsters.values()) < self.tiles:
            raise ValueError(f"monsters: {self.tiles} tiles need as many figures; add some")
        return self
