"""The shape of rules/mission.toml, with the storylets that missions and tales are made from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import Field, InstanceOf

from assistant.game.machine import Play
from assistant.game.rules import Amount, Count, Entry
from assistant.language.script import Script
from assistant.quest.engine.rules import QuestRules
from assistant.quest.missions.schema import BoardRule, Storylets
from assistant.quest.missions.state import PARTS, Episode, Mission
from assistant.quest.schema import Idea

NAMES = (*PARTS, "prize", "old_friend", "rival")  # placeholders that are filled with a name
ByParty = Annotated[list[Amount], Field(min_length=5, max_length=5)]


class MissionNumbers(Entry):
    rooms: ByParty
    rooms_in_a_tale: Count
    doors: Count
    squares_to_run: Count
    bribe: Count
    helper_hits: ByParty
    villain_hits: ByParty
    turns_between_interludes: Count
    turns_until_a_door_opens: Count
    extra_rounds_for_the_young: int
    rounds: dict[BoardRule, ByParty]


@dataclass(frozen=True)
class Stock:
    """The storylets, ours and the family's."""

    storylets: Storylets
    own: frozenset[str]  # the family's, as "rooms.attic"
    script: Script  # for writing the storybook


class EpisodeRules(QuestRules):
    mission: MissionNumbers
    stock: InstanceOf[Stock]

    @cached_property
    def assembled(self) -> dict[object, "EpisodeRules"]:
        """These rules with the quests of recent episodes. Every copy shares it."""
        return {}

    @cached_property
    def ideas(self) -> dict[str, Idea]:
        return {
            key: Idea(id=key, ask=key, choices=["somebody"], name=key in NAMES)
            for key in (*NAMES, "invention")
        }


EpisodePlay = Play[EpisodeRules, Episode]
MissionPlay = Play[EpisodeRules, Mission]


def for_party(play: MissionPlay, numbers: list[int]) -> int:
    return numbers[len(play.state.party) - 1]


def has_stakes(play: MissionPlay) -> bool:
    """Whether the mission can be lost: only if nobody at the table is young."""
    return not any(hero.is_young for hero in play.state.party)
