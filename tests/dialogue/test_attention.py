"""Asking back, offering a simpler way, reminding and dozing."""

import pytest

from assistant.messages import Heard, Sound
from tests.support.play import say, spoken_as, start_game


@pytest.fixture
def conversation(tmp_path):
    """The fighter is about to roll to hit a goblin."""
    conversation, _ = start_game(
        tmp_path, "horrified", "fighter", dice="table", settings=["stories=none"]
    )
    say(conversation, "fight", "one", "fifteen", "three", "attack")
    return conversation


def test_yes_takes_a_doubted_roll(conversation):
    asked = conversation.hear(spoken_as("seven", 0.3))
    assert (asked.say, asked.ok, asked.roll) == ("Was that seven?", False, "1d20")
    assert {"yes", "no", "eleven"} <= conversation.expecting().offered
    assert say(conversation, "yes", spoken=True).roll == "1d8"


def test_no_changes_nothing_and_a_later_yes_means_nothing(conversation):
    conversation.hear(spoken_as("seven", 0.3))
    assert say(conversation, "no", spoken=True).roll == "1d20"
    assert not conversation.hear(spoken_as("yes")).ok


def test_the_same_guess_twice_is_taken(conversation):
    conversation.hear(spoken_as("seven", 0.3))
    assert conversation.hear(spoken_as("seven", 0.3)).roll == "1d8"


def test_asking_stops_before_it_nags(conversation):
    replies = [
        conversation.hear(spoken_as(guess, 0.3))
        for guess in ("one", "two", "three", "four", "five", "six")
    ]
    assert [reply is not None for reply in replies] == [True, True, False, True, False, False]
    assert "roll for me" in replies[3].say


def test_two_misses_bring_a_simpler_way_once(conversation):
    first, second, third = (conversation.hear(Heard("see", 0, like_an_answer=True)) for _ in "123")
    assert (first, third) == (None, None)
    assert "roll for me" in second.say


def test_silence_brings_one_reminder_and_then_a_doze(conversation):
    assert "twenty-sided die" in conversation.quiet().say
    assert conversation.expecting().patience >= 120
    dozing = conversation.quiet()
    assert (dozing.attention, dozing.speech) == ("dozing", [Sound("doze")])
    assert conversation.expecting().patience is None
    woken = say(conversation, "hey raven", spoken=True)
    assert (woken.speech[0], woken.speech[-1]) == (Sound("wake"), Sound("your_go"))


def test_between_duels_raven_dozes_and_never_reminds(conversation):
    assert say(conversation, "twenty", "sixteen", spoken=True).attention == "dozing"
    assert say(conversation, "status", spoken=True).attention == "awake"
    assert conversation.quiet().speech == [Sound("doze")]


def test_other_ways_to_say_a_roll_are_expected_too(conversation):
    say(conversation, "twenty")
    offered = conversation.expecting().offered
    assert {"eight", "three and five", "roll for me"} <= offered
    assert not {"one", "twenty", "nine and one"} & offered


def test_foreseeing_replies_changes_nothing_and_foresees_rightly(conversation):
    likely = conversation.likely_sentences()
    assert conversation.likely_sentences() == likely
    assert say(conversation, "fourteen").speech[1] in likely


def test_undo_is_not_a_second_try(tmp_path):
    conversation, _ = start_game(tmp_path, "horrified", "bard", dice="device", seed=None)
    first = say(conversation, "fight")
    again = say(conversation, "undo", "fight")
    assert (again.rolled, again.view) == (first.rolled, first.view)


def test_a_reply_asks_one_question_and_a_typed_story_gets_the_next(tmp_path):
    conversation, asked = start_game(tmp_path, "junior", "fighter")
    while not conversation.state.attention.invited_story:
        asked = say(conversation, "explore")
    assert (asked.say.count("?"), asked.attention) == (1, "awake")
    assert "explore" not in asked.say
    told = conversation.answer("Gerald, and he has wet feet")
    assert (told.ok, told.taken_as, "fight, shoot or explore" in told.say) == (True, "answer", True)


def test_a_miss_names_one_list_of_things_to_say(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", "fighter", settings=["stories=none"])
    for _ in range(3):
        assert conversation.answer("purple bananas").say.count("explore") == 1
