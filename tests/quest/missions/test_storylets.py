"""What must hold of the built-in storylets, and of Raven's lines around them."""

import tomllib
from collections import Counter

import pytest

from assistant.builtin import GRAMMARS, QUESTS
from assistant.hearing.listener import Listener
from assistant.language.typed import plain_words
from assistant.quest import checks as quest_checks
from assistant.quest.missions import checks, files
from assistant.quest.missions.effects import EFFECTS
from tests.support.missions import RULES
from tests.support.players import model_folder

OURS = files.built_in()


def offered(table):
    return [pick for pick in table.values() if not pick.stand_in]


def scenes():
    return [
        *OURS.rooms.values(),
        *OURS.twists.values(),
        *(v.finale for v in OURS.villains.values()),
    ]


def test_they_have_no_fault(mission):
    assert list(checks.errors(OURS, OURS, mission.game.rules)) == []


def test_no_id_is_in_two_files():
    read = [tomllib.loads(path.read_text("utf-8")) for path in (QUESTS / "storylets").iterdir()]
    ids = Counter(
        (table, name) for file in read for table in files.TABLES for name in file.get(table, ())
    )
    assert [key for key, count in ids.items() if count > 1] == []


def test_there_is_enough_for_a_year():
    assert {goal.rule for goal in OURS.goals.values()} == set(RULES) <= OURS.goals.keys()
    assert len(RULES) >= 8
    assert len(OURS.rooms) >= 60
    assert len(OURS.twists) >= 20
    habits = [villain.habit for villain in offered(OURS.villains)]
    assert len(set(habits)) == len(habits) >= 10
    assert set(habits) <= EFFECTS.keys()


def test_no_two_rooms_share_a_name():
    names = [room.name for room in OURS.rooms.values()] + [p.start for p in offered(OURS.places)]
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_every_finale_can_make_a_friend_in_a_tale_too():
    for villain in OURS.villains.values():
        first, second, _ = villain.finale.choices.values()
        assert "befriended" in first.gain
        assert "befriended" in second.gain


def test_no_choice_hides_a_command(mission):
    book = mission.phrasebook()
    said = {words for scene in scenes() for _, words in quest_checks.sentences_in(scene)}
    needed = ("yes", "no", "undo", "repeat", "help", "pause", "scared", "hurry", "stop")
    assert [s for s in said if (c := book.understand(s)) and c.name in needed] == []


def test_no_task_is_another_move(mission):
    book = mission.phrasebook()
    tasks = {words for goal in OURS.goals.values() for words in goal.task}
    assert [plain_words(words) for words in tasks if book.understand(words)] == []


def test_each_routine_line_has_four_wordings():
    lines = tomllib.loads((GRAMMARS / "spoken/mission.toml").read_text("utf-8"))["lines"]
    assert [k for k in lines if len(set(lines[k])) < 4 and not k.startswith("answer.")] == []


@pytest.mark.slow
def test_all_that_must_be_said_can_be_heard(mission):
    unknown_words = Listener(model_folder()).unknown_words
    assert list(checks.unheard(OURS, mission.grammar, unknown_words)) == []
