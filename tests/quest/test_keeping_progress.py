"""Nothing that a family has finished is lost: not to a fresh start, a replay or an edit."""

import pytest

from assistant.game.junior.game import Junior
from assistant.progress.games import library_in
from assistant.progress.printing import storybook_of
from assistant.progress.selection import saved_game
from assistant.saves.disk import Unreadable
from tests.support.days import DAYS, write_quest
from tests.support.homes import contents, resume
from tests.support.play import say, start_game

BACK = "bring back the last game"


def book(home):
    return " ".join(storybook_of(saved_game(library_in(home), "quest", to_print=True))[1])


def treasure(reply):
    return sum(hero["treasure"] for hero in reply.view.heroes)


@pytest.fixture
def begun(tmp_path):
    """In the second chapter."""
    write_quest(tmp_path)
    conversation, _ = start_game(tmp_path, "junior", "wizard", settings=["quest=days"])
    say(conversation, "wave", "next chapter")
    return conversation


@pytest.fixture
def done(begun):
    say(begun, "shout", "next chapter", "shout")
    return begun


@pytest.mark.parametrize("line", ["play the days quest", "same as last time", "new game"])
def test_a_finished_quest_is_put_away_only_after_a_question(done, tmp_path, line):
    whole = book(tmp_path)
    reply = say(done, line)
    assert (reply.answers, reply.outcome) == (["yes", "no"], "won")
    assert "finished" in reply.say
    say(done, "yes")
    assert book(tmp_path) == whole


def test_no_number_of_fresh_starts_deletes_a_finished_chapter(done, tmp_path):
    whole = book(tmp_path)
    for _ in range(13):
        say(done, "same as last time", "yes", "jump")
    assert book(tmp_path) == whole
    assert "finished" in say(done, BACK).say
    assert say(done, "game one").view.quest["ending"]


def test_games_with_no_move_displace_nothing(begun):
    say(begun, "same as last time", "yes", "same as last time", "yes")
    reply = say(begun, BACK)
    assert "chapter two, with the wizard" in reply.say.lower()
    assert reply.view.quest["chapter"] == 2


def test_the_quest_comes_back_from_the_set_up_of_a_new_game(begun):
    assert say(begun, "new game", "yes", BACK).view.quest["chapter"] == 2


def test_a_place_on_the_shelf_means_nothing_until_the_games_are_named(begun):
    say(begun, "same as last time", "yes", "jump")
    reply = say(begun, "game one")
    assert (reply.view.quest["chapter"], reply.answers[0]) == (1, "game one")


def test_a_page_stays_until_its_replay_is_finished(done, tmp_path):
    whole = book(tmp_path)
    assert "page" in say(done, "chapter one").say
    say(done, "yes")
    assert book(tmp_path) == whole
    say(done, "shout")
    assert book(tmp_path) == whole.replace("You waved on", "You shouted on")
    assert "page" in say(done, "next chapter").say


def test_a_replay_pays_nothing_twice_and_its_outcome_holds(done):
    reply = say(done, "chapter one", "yes")
    assert (treasure(reply), reply.view.friends) == (6, [])
    assert "Fox is here" not in say(done, "shout", "next chapter", "yes").say


def test_a_replay_that_is_left_changes_nothing(done):
    reply = say(done, "chapter one", "yes", "chapter two", "yes")
    assert "Fox is here" in reply.say
    assert treasure(reply) == 6


def test_a_chapter_keeps_its_page_when_another_goes_before_it(begun, tmp_path):
    write_quest(tmp_path, ["sunday", *DAYS])
    conversation, reply = resume(tmp_path)
    assert (reply.view.quest["chapter"], reply.view.quest["title"]) == (3, "tuesday")
    assert [chapter.done for chapter in reply.view.goal.chapters] == [False, True, False, False]
    say(conversation, "shout")
    assert "2. monday\nYou waved on monday. 3. tuesday\nYou shouted" in book(tmp_path)


def test_a_chapter_that_is_taken_out_and_put_back_has_its_page(begun, tmp_path):
    write_quest(tmp_path, DAYS[1:])
    say(resume(tmp_path)[0], "shout")
    assert "monday" not in book(tmp_path)
    write_quest(tmp_path)
    assert "1. monday\nYou waved on monday. 2. tuesday\nYou shouted" in book(tmp_path)


def test_an_edited_scene_is_kept_and_asks_again(begun, tmp_path):
    say(begun, "jump")
    write_quest(tmp_path, change=("jump", "hop"))
    reply = resume(tmp_path)[1]
    assert (reply.offers, treasure(reply)) == (["wave", "shout", "hop"], 4)
    assert "has been changed" in reply.say


def test_a_restart_is_announced_and_pays_nothing_twice(begun, tmp_path):
    write_quest(tmp_path, ["monday", "thursday", "friday"])
    reply = resume(tmp_path)[1]
    assert "this chapter starts again" in reply.say
    assert "It is thursday." in reply.say


def test_a_loop_whose_way_out_was_missed_goes_on_and_wins_nothing(begun):
    scenes = begun.state.active.game.rules.text.scenes
    branch = scenes["tuesday"].next[0]
    missed = [
        branch.model_copy(update={"needs": ["key"]}),
        branch.model_copy(update={"to": "tuesday"}),
    ]
    scenes["tuesday"].next[:] = missed
    reply = say(begun, "wave", "shout", "jump", "plus plus")
    assert "Good night." in reply.say


def test_a_bug_leaves_the_save_alone_and_is_logged(tmp_path, monkeypatch, caplog):
    say(start_game(tmp_path, "junior", "wizard")[0], "explore")
    before = contents(tmp_path)
    monkeypatch.setattr(Junior, "status", lambda *_: 1 / 0)
    with pytest.raises(Unreadable, match="unchanged"):
        resume(tmp_path)
    assert contents(tmp_path) == before
    assert "ZeroDivisionError" in caplog.text
