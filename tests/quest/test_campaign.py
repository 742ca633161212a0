"""The built-in campaign, played by simulated families. benchmarks.quests takes larger samples."""

from collections import Counter
from statistics import median

import pytest

from assistant.hearing.listener import Listener
from assistant.quest import checks
from tests.support import quests
from tests.support.players import model_folder


@pytest.fixture(scope="module")
def runs():
    return [quests.play_quest(quests.load(), 2, seed) for seed in range(4)]


def test_it_passes_its_own_checks():
    content = quests.load()
    quest = content.game.rules.text
    assert [*checks.errors(quest, content), *checks.warnings(quest, content)] == []
    assert len(quest.chapters) == 8
    assert len({scene.ending for scene in quest.scenes.values()} - {None}) == 3


@pytest.mark.slow
def test_every_choice_can_be_heard():
    content, listener = quests.load(), Listener(model_folder())
    unheard = checks.unheard(content.game.rules.text, content.grammar, listener.unknown_words)
    assert list(map(str, unheard)) == []


def test_chapters_and_bosses_are_the_right_length(runs):
    chapters = [chapter for run in runs for chapter in run]
    assert 35 <= median(chapter.inputs for chapter in chapters) <= 70
    assert median(chapter.boss_inputs for chapter in chapters) <= 14
    assert sum(chapter.boss_inputs > 24 for chapter in chapters) <= 0.05 * len(chapters)


def test_there_is_a_real_choice_at_least_every_third_turn(runs):
    turns = [chapter.longest_without_choice for run in runs for chapter in run]
    assert median(turns) < 3


def test_no_passage_is_heard_twice(runs):
    for run in runs:
        assert [text for text, n in Counter(quests.passages_heard(run)).items() if n > 1] == []


def test_different_choices_give_different_scenes():
    one, other = (quests.play_quest(quests.load(), player=p) for p in (quests.first, quests.last))
    assert quests.difference(one, other) >= 1 / 3


@pytest.mark.parametrize(
    ("heroes", "player"),
    [(1, "sensible"), (3, "sensible"), (4, "fighter"), (5, "sensible"), (2, "anything")],
)
def test_every_chapter_is_finished(heroes, player):
    run = quests.play_quest(quests.load(), heroes, player=quests.PLAYERS[player])
    assert [chapter.state.chapter for chapter in run] == list(range(1, 9))
    assert run[-1].state.ending


def test_story_only_play_has_no_dice_board_or_counting():
    run = quests.play_quest(quests.load(story_only=True), 1, player=quests.anything)
    steps = [step for chapter in run for step in chapter.steps]
    assert run[-1].state.ending
    assert "roll" not in {command.name for command, _, _ in steps if command}
    facts = {fact for _, events, _ in steps for event in events for fact in event.facts}
    assert facts.isdisjoint({"hp", "hits", "found", "monsters"})


def test_titles_are_shared_fairly(runs):
    titles = quests.load().game.rules.text.titles
    for run in runs:
        seats = [seat for name, seat in run[-1].state.has.items() if name in titles]
        assert abs(seats.count(0) - seats.count(1)) <= 1 < len(seats)


def test_every_obstacle_has_an_idea_that_works_and_every_choice_a_hint():
    scenes = quests.load().game.rules.text.scenes
    asking = {name: scene for name, scene in scenes.items() if scene.choices}
    # A scene with no `next` of its own is a crossroads, where nothing is in the way.
    obstacles = {n: s for n, s in asking.items() if s.fight or (s.creature and s.next)}
    assert [n for n, s in obstacles.items() if not any(t.solves for t in s.tries.values())] == []
    assert [n for n, s in asking.items() if not all(c.hint for c in s.choices.values())] == []
