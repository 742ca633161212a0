"""The shape of rules/quest.toml, with the quest that is being played."""

from functools import cached_property

from assistant.game.junior.rules import JuniorRules
from assistant.game.rules import Count, Entry
from assistant.quest.schema import Idea, Quest


class Power(Entry):
    name: str
    hits: Count = 1
    extra_dice: int = 0  # for the next attack
    treasure: int = 0
    heal: bool = False
    shield: bool = False


class QuestNumbers(Entry):
    boss_hits: Count
    boss_acts_every: Count
    story_boss_moves: Count
    healing: Count
    item_hits: Count
    monster_treasure: int
    choices_offered: Count
    choices_in_a_fight: Count
    turns_when_hurried: Count
    hits_when_hurried: Count
    ideas_in_a_turn: Count
    ideas_kept: Count
    turns_to_come_back: Count
    growing_up: dict[str, str]
    other_heroes_power: str
    powers: dict[str, Power]

    def power_of(self, hero: str) -> Power:
        return self.powers.get(hero) or self.powers[self.other_heroes_power]


class QuestRules(JuniorRules):
    quest: QuestNumbers
    quest_id: str
    text: Quest
    story_only: bool

    @cached_property
    def ideas(self) -> dict[str, Idea]:
        return self.text.ideas

    def of_junior(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in JuniorRules.model_fields}
