"""The buttons that ask, talk and try, with no language model."""

import random
import shutil

import pytest

from assistant.cli.matcher import open_matcher
from assistant.dialogue.reply import every_option
from assistant.messages import Voiced
from tests.quest.conftest import HOME
from tests.support.play import say, start_game


def start(home, *settings):
    return start_game(home, "junior", "fighter,wizard", settings=settings, seed=1, screen=True)


def tap(conversation, reply, sentence):
    return conversation.tap(reply.options.command_for(sentence))


def options(reply, name):
    every = every_option(reply.options.chat)
    return [r for r in every if r.command and r.command.name == name and r.command.has("words")]


def titles(reply):
    return [option.label.title for option in every_option(reply.options.chat)]


@pytest.mark.parametrize(
    "settings", [["preset=story"], ["preset=quest", "chapter=5"], ["quest=picnic"]], ids=str
)
def test_every_question_is_answered_and_no_button_tells_a_secret(tmp_path, settings):
    conversation, reply = start(shutil.copytree(HOME, tmp_path / "home"), *settings)
    chance, told, asked, ideas = random.Random(1), "", set(), set()
    unknown = conversation.state.content.script.lines["story_doesnt_say"]
    while not reply.outcome:
        told += " ".join([reply.say, *(m["monster"] for m in reply.view.monsters), ""]).lower()
        told += " ".join(friend.title.lower() for friend in reply.view.friends)
        for option in every_option(reply.options.chat):
            name = option.label.title.lower()
            if option.label.picture and option.label.icon and not name.startswith("someone"):
                assert name in told.replace("_", " ")
        for option in options(reply, "story_question"):
            if option.sentence not in asked:
                asked.add(option.sentence)
                answer = tap(conversation, reply, option.sentence)
                assert not any(line in answer.say for line in unknown), option.sentence
                assert (answer.offers, answer.turn) == (reply.offers, reply.turn)
        ideas |= {tuple(option.sentence for option in options(reply, "try"))} - {()}
        reply = conversation.answer(chance.choice(reply.answers or reply.offers))
    assert len(asked) > 5
    assert len(ideas) == 1, "the ideas are the same in every scene"


def test_a_character_is_not_named_until_the_story_has_named_them(tmp_path):
    conversation, _ = start(tmp_path, "preset=story")
    assert "Mister Noggin" not in titles(say(conversation, "a shiny button"))
    reply = say(conversation, "carry it gently")
    assert "Mister Noggin" in titles(reply)
    answers = [
        [part for part in conversation.tap(option.command).speech if isinstance(part, Voiced)]
        for option in options(reply, "talk_to")
        if "Noggin" in option.sentence
    ]
    assert len({" ".join(answer) for answer in answers if answer}) == 6


def test_a_tapped_idea_that_fits_solves_the_scene(tmp_path):
    conversation, _ = start(tmp_path, "preset=quest")
    reply = say(conversation, "a shiny button")
    assert tap(conversation, reply, "I hide").view.quest["scene"] == "c1_gate"
    reply = say(conversation, "undo")
    solved = tap(conversation, reply, "I build something")
    assert (solved.view.quest["scene"], "fix it on" in solved.say) == ("c1_ways", True)


def test_plain_junior_explains_greets_and_takes_ideas(tmp_path):
    conversation, _ = start(tmp_path, "stories=none")
    reply = say(conversation, "explore", "make it a gargoyle")
    assert "stone" in tap(conversation, reply, "what is gargoyle").say
    assert "gargoyle" in tap(conversation, reply, "gargoyle, hello").say
    for option in options(reply, "try"):
        answer = conversation.tap(option.command)
        assert (answer.ok, answer.offers) == (True, reply.offers)
    assert "Pass my turn" not in titles(reply)
    assert titles(tap(conversation, reply, "Raven chooses")) == [], "a roll has the whole tray"


def test_a_typed_question_is_never_a_move_but_a_typed_idea_may_be_a_choice(tmp_path):
    conversation, _ = start(tmp_path, "preset=story")
    reply = say(conversation, "a shiny button")
    assert tap(conversation, reply, "Type a question: carry it gently").offers == reply.offers
    assert "wizard" in tap(conversation, reply, "Type a question: whose turn is it").say.lower()
    assert tap(conversation, reply, "Type an idea: new game").answers == []
    assert tap(conversation, reply, "Type an idea: carry it gently").offers != reply.offers
    assert reply.options.command_for("Type an idea: ") is None


@pytest.mark.slow
def test_with_the_language_model_the_buttons_get_the_same_answers(tmp_path):
    def answers(name, matcher):
        conversation, _ = start_game(
            tmp_path / name,
            "junior",
            "wizard",
            settings=["preset=story"],
            screen=True,
            matcher=matcher,
        )
        reply = say(conversation, "a shiny button", "carry it gently")
        asked = [*options(reply, "story_question"), *options(reply, "talk_to")]
        return [conversation.tap(option.command).say for option in asked]

    assert answers("with", open_matcher()) == answers("without", None)
