"""The shape of rules/horrified.toml."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from assistant.game.dice import Notation
from assistant.game.rules import Bonus, Count, Entry, Rules


class Stats(Entry):
    hp: Count
    ac: Count
    attack: Bonus
    damage: Notation


class DuellistStats(Stats):
    special: str


class Special(Entry):
    damage: Notation | None = None
    heals: Count | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if (self.damage is None) == (self.heals is None):
            raise ValueError("a special needs either damage or heals, not both")
        return self


class DuelRules(Rules):
    initiative_bonus: Bonus
    critical_face: Annotated[int, Field(ge=2, le=20)]
    heroes: Mapping[str, DuellistStats]
    specials: dict[str, Special]
    monsters: Annotated[dict[str, Stats], Field(min_length=2)]

    @model_validator(mode="after")
    def _specials_exist(self) -> Self:
        for kind, hero in self.heroes.items():
            if hero.special not in self.specials:
                raise ValueError(f"heroes.{kind}.special: add [specials.{hero.special}]")
        return self
