"""Rules of writing that let any storylets, and Raven's routine lines, be told together."""

import re
import tomllib

import pytest

from assistant.builtin import GRAMMARS, QUESTS

LINES = tomllib.loads((GRAMMARS / "spoken" / "mission.toml").read_text("utf-8"))["lines"]
TEXTS = {path.stem: path.read_text("utf-8") for path in (QUESTS / "storylets").glob("*.toml")}
FREQUENT = [
    "ask_attack",
    "ask_choosing",
    "ask_on_board",
    "ask_on_board.again",
    "ask_search",
    "ask_try",
    "blow_missed",
    "blow_taken",
    "foe_beaten",
    "helper_placed",
    "hero_goes",
    "tile_laid",
]


@pytest.mark.parametrize("event", FREQUENT)
def test_a_frequent_line_has_many_wordings(event):
    assert len(set(LINES[event])) >= 8


@pytest.mark.parametrize("event", [event for event in LINES if event.startswith("task_set.")])
def test_a_board_rule_gives_the_words_to_say(event):
    assert [w for w in LINES[event] if not re.search(r"[Ss]ays?, \{task:said\}", w)] == []


def test_a_storylet_neither_calls_to_the_hero_nor_needs_a_second():
    """The hero may be "the wizard", and the next may be in another room."""
    found = re.findall(r"(?:Dear|,) \{hero\}[,.!?]|\{friend\}", "".join(TEXTS.values()))
    assert found == []


def test_mischief_does_not_put_the_villain_far_away():
    """In a chase or a fight, the villain may be in the hero's own room."""
    far = re.compile(r"far (away|off)|afar|distance|somewhere ahead", re.IGNORECASE)
    villains = tomllib.loads(TEXTS["villains"])["villains"]
    acts = [str(act) for villain in villains.values() for act in villain["acts"]]
    assert acts
    assert [act for act in acts if far.search(act)] == []
