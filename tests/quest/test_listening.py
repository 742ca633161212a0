"""Questions about the story, small talk and a child's own ideas, once their kind is known."""

import re

import pytest

from assistant.cli.matcher import open_matcher
from assistant.game.moves import Command
from assistant.messages import Voiced
from assistant.progress.printing import storybook_of
from tests.quest.test_playing import PICNIC, TO_FIGHT, TO_RIDDLE, TO_SHOP
from tests.support.play import say, spoken_as, start_game

GATE = ["a shiny button", "carry it gently"]


@pytest.fixture(scope="module")
def matcher():
    return open_matcher()


def ask(conversation, words, name="story_question"):
    before = conversation.state.active.save.table
    reply = conversation.tap(Command.of(name, words=words))
    assert conversation.state.active.save.table == before
    return reply


def attempt(conversation, deed, words):
    return conversation.tap(Command.of("try", deed=deed, words=words))


def book(conversation):
    return " ".join(storybook_of(conversation.state.active)[1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who's mister noggin again", "friendly skeleton"),
        ("what does gargoyle mean", "stone"),
        ("what have we got in our bags", "a shiny button"),
        ("is the hole scary", "isn't scary"),
        ("who took all the blankets", "don't know yet"),
        ("who's mama dragon", "can't find|don't know"),
        ("how old is the queen of spain", "can't find|don't know"),
    ],
)
def test_the_campaign_answers_with_what_is_known(play, matcher, question, answer):
    conversation, _ = play("preset=quest", matcher=matcher)
    say(conversation, *GATE)
    assert re.search(answer, ask(conversation, question).say)


@pytest.mark.slow
def test_a_familys_quest_answers_from_what_it_has_told(play, matcher):
    conversation, _ = play(PICNIC, matcher=matcher)
    assert "basket" in ask(conversation, "what are we trying to do").say
    assert "wolves" not in ask(conversation, "what are the two wolves doing").say
    say(conversation, *TO_FIGHT)
    assert "Two wolves" in ask(conversation, "what are the two wolves doing").say


@pytest.mark.slow
def test_a_character_answers_in_their_own_voice_and_not_twice_alike(play, matcher):
    conversation, _ = play("preset=quest", matcher=matcher)
    say(conversation, *GATE)
    replies = [ask(conversation, "hiya mister noggin", "talk_to") for _ in range(2)]
    first, second = ([part for part in r.speech if isinstance(part, Voiced)] for r in replies)
    assert "Good day" in first[0]
    assert second not in ([], first)


@pytest.mark.slow
def test_an_idea_that_fits_solves_the_scene_and_is_printed_and_undone(play, matcher, tmp_path):
    conversation, _ = play("preset=quest", matcher=matcher)
    say(conversation, "a shiny button")
    reply = attempt(conversation, "build", "ooh ooh I fix it with my sellotape from nanna")
    assert "fix it on with your sellotape" in reply.say
    assert reply.view.quest["scene"] == "c1_ways"
    assert "fixed a skeleton's head on with the sellotape" in book(conversation)
    assert "nanna" not in (tmp_path / "saves/quest-castle.jsonl").read_text()
    assert say(conversation, "undo").view.quest["scene"] == "c1_gate"
    assert "sellotape" not in book(conversation)


def test_any_other_idea_gets_a_result_and_the_second_moves_the_story_on(play):
    conversation, first = play(PICNIC)
    reply = attempt(conversation, "give", "I give it my red blanket")
    assert "your red blanket" in reply.say
    assert (reply.offers, reply.turn) == (first.offers, first.turn)
    assert "the red blanket" in book(conversation)
    reply = attempt(conversation, "sing", "I sing to it")
    assert reply.turn != first.turn
    assert reply.offers != first.offers


@pytest.mark.parametrize(
    ("deed", "words", "unsaid"),
    [
        ("give", "I give it my flibbertigibbet", "flibber"),
        ("throw", "I throw a poo at the cake", "poo|cake"),
        ("hurt", "I stab them with my sword", "stab|sword"),
    ],
)
def test_no_unknown_rude_or_cruel_word_is_said_back_or_saved(play, tmp_path, deed, words, unsaid):
    conversation, _ = play(PICNIC)
    reply = attempt(conversation, deed, words)
    assert reply.ok
    assert not re.search(unsaid, reply.say + (tmp_path / "saves/quest-picnic.jsonl").read_text())


def test_a_character_who_is_named_in_an_idea_is_in_its_result(play):
    conversation, _ = play("preset=quest")
    say(conversation, *GATE)
    for _ in range(8):
        assert "Mister Noggin" in attempt(conversation, "ride", "I ride on noggin").say
        say(conversation, "undo")


def test_the_thing_in_an_idea_comes_back_later(play):
    conversation, _ = play("preset=story", heroes="wizard")
    say(conversation, "a shiny button")
    reply, said = attempt(conversation, "ride", "I ride my giraffe"), []
    while not reply.outcome:
        reply = say(conversation, reply.offers[0])
        said.append(reply.say)
    assert sum("your giraffe" in each for each in said) == 1


def test_plain_junior_has_results_for_ideas_and_a_dictionary(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", "wizard")
    before = say(conversation, "explore", "make it a wolf")
    reply = attempt(conversation, "feed", "I give the wolf some sausages")
    assert "sausages" in reply.say
    assert reply.view == before.view
    assert "lizard" in ask(conversation, "what's a kobold").say


def test_raven_helps_to_choose_or_chooses(play):
    conversation, first = play(PICNIC, "preset=story")
    reply = say(conversation, "I don't know")
    assert reply.view == first.view
    assert [reply.say.count(offer) for offer in first.offers].count(1) == len(first.offers) - 1
    reply = say(conversation, "you choose")
    assert any(offer in reply.say for offer in first.offers)
    assert reply.turn != first.turn


def test_i_dont_know_is_still_a_hint_at_a_riddle(play):
    assert "It makes music." in say(play(PICNIC)[0], *TO_RIDDLE, "I don't know").say


def test_a_turn_is_passed_by_name_and_taken_back(play):
    conversation, first = play(PICNIC, heroes="fighter,wizard,rogue")
    reply = say(conversation, "call the rogue Leo", "let Leo have a go")
    assert (reply.turn, reply.offers) == ("rogue", first.offers)
    assert say(conversation, "undo", "pass my turn").turn == "wizard"


def test_night_night_keeps_the_place_and_dozes(play):
    conversation, first = play(PICNIC)
    reply = say(conversation, "night night")
    assert (reply.attention, reply.view) == ("dozing", first.view)
    assert "?" not in reply.say


def test_the_roll_for_a_choice_names_it(play):
    assert "climb the gate" in say(play(PICNIC)[0], "climb").say


def test_a_story_is_about_the_child_and_has_no_money(play):
    conversation, _ = play(game="cards", heroes=None)
    reply = say(conversation, "tell me a story")
    said = [reply.say, (reply := say(conversation, "my name is Ada")).say]
    while not reply.outcome:
        said.append((reply := say(conversation, reply.offers[0])).say)
    assert sum("Ada" in each for each in said) > len(said) / 2
    assert not re.search(r"fighter|\bbuy|treasure", " ".join([said[0], *said[2:]]), re.IGNORECASE)


def test_the_shop_offers_what_they_can_afford_and_the_hook_comes_after(play):
    conversation, _ = play(PICNIC)
    hook = conversation.state.active.game.rules.text.chapters[0].hook[0].say[0]
    reply = say(conversation, *TO_SHOP)
    assert "whistle" in reply.say
    assert "umbrella" not in reply.say
    assert hook not in reply.say
    assert "Together they cost" in conversation.answer("can we get both").say
    for leaving in ("buy the whistle", "no", "next chapter"):
        assert say(conversation, leaving).say.count(hook) == 1
        say(conversation, "undo")


def test_a_quests_ending_can_be_told_again(play):
    conversation, _ = play(PICNIC, "chapter=2")
    say(conversation, "ask nicely", "use my power", "use my power", "empty your pocket")
    last = conversation.state.active.game.rules.text.scenes[conversation.state.active.state.scene]
    assert last.is_last
    assert last.say[0].say[0] in say(conversation, "tell the ending again").say


def test_only_the_listed_words_of_a_thing_are_said_back(play):
    said = attempt(play(PICNIC)[0], "give", "I give it my flibbery hat").say
    assert "your hat" in said


def test_a_doubt_is_dropped_once_the_child_has_moved_on(play):
    conversation, _ = play(PICNIC)
    for move_on in (lambda: ask(conversation, "why"), lambda: conversation.answer("qqq")):
        assert conversation.hear(spoken_as("knock", 0.4)).answers == ["yes", "no"]
        assert move_on().answers == []
        assert "open the door" in say(conversation, "repeat that").say
        say(conversation, "status")
