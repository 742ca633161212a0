"""Voice and keyboard share one reader and one decision. A tap needs neither."""

import json

import pytest
import soundfile

from assistant.cli.matcher import open_matcher
from assistant.dialogue.understanding import Reader
from assistant.game.moves import Command
from assistant.language.commands import COMMANDS, NO, YES
from assistant.language.reading import Reading
from assistant.messages import Transcript
from tests.support.homes import table_of
from tests.support.play import json_lines, raven, say, spoken_as, start_game
from tests.support.players import RATE, silence, speak

MABEL = """\
format = 1
title = "Mabel"

[[chapters]]
title = "The Lane"
goal = "find the cat"
start = "lane"

[scenes.lane]
say = "Mabel leans on her gate."
choices.ask = { do = "ask Mabel", say = "She points.", next = "home" }
choices.walk = { do = "walk on", say = "Off you go.", next = "home" }

[scenes.home]
say = "There is the cat."
end = true
"""
SITUATIONS = {
    "wolf": ("fighter,wizard", ["stories=none"], ["explore", "make it a wolf"]),
    "fleeing": ("fighter,wizard", ["stories=none"], ["explore", "flee"]),
    "naming": (None, ["stories=none"], ["wizard"]),
    "idea": ("fighter,wizard", ["preset=quest"], []),
    "mabel": ("fighter", ["preset=quest", "quest=mabel"], []),
}
SAYINGS = {
    "wolf": [
        "Fight the wolf.",
        "I'm going to bash that wolf",
        "Should I explore?",
        "explore, oh never mind",
        "Where did you put my shoes?",
        "I fancy the card game now",
        "call the wizard Poo",
        "call the wizard Mia",
    ],
    "fleeing": ["let's not flee", "Yes.", "I suppose so"],
    "naming": ["My name is Mia and I'm seven", "Leo", "call me Fartface"],
    "idea": ["a toy dinosaur", "a big poo", "what does luck mean"],
    "mabel": ["ask Mabel", "Let's go and ask Mabel.", "is Mabel nice"],
}


def table(home, situation, matcher=None):
    heroes, settings, lines = SITUATIONS[situation]
    (home / "quests").mkdir(parents=True)
    (home / "quests" / "mabel.toml").write_text(MABEL)
    conversation, _ = start_game(home, "junior", heroes, settings=settings, matcher=matcher)
    for line in lines:
        say(conversation, line)
    return conversation


@pytest.fixture(scope="module")
def matcher():
    return open_matcher()


@pytest.fixture
def wolf(tmp_path):
    return table(tmp_path, "wolf")


@pytest.fixture
def guessing(monkeypatch):
    """Makes the next words a guess at these commands, whatever the matcher has been fitted to."""

    def guess(*commands, kind="move", probability=0.99):
        def read(reader, words):
            return [Reading(kind, commands, probability, words, cost=reader._cost(commands))]

        monkeypatch.setattr(Reader, "_readings", read)

    return guess


@pytest.mark.slow
@pytest.mark.parametrize(("situation", "words"), [(s, w) for s in SAYINGS for w in SAYINGS[s]])
def test_the_same_transcript_has_the_same_effect_spoken_and_typed(
    tmp_path, matcher, situation, words
):
    typist, speaker = (table(tmp_path / each, situation, matcher) for each in ("typed", "spoken"))
    action = typist.decide((Transcript(words, 1.0),)).action
    typed, spoken = typist.answer(words), speaker.hear(spoken_as(words))
    assert speaker.state.stage.state == typist.state.stage.state
    assert speaker.state.question == typist.state.question
    if spoken is None:  # talk is not answered aloud
        assert (typed.taken_as, action == "act") == ("talk", False)
    else:
        assert (spoken.taken_as, spoken.ok, spoken.say) == (typed.taken_as, typed.ok, typed.say)


@pytest.mark.slow
def test_a_capital_in_a_choice_is_no_name(tmp_path, matcher):
    reply = table(tmp_path, "mabel", matcher).hear(spoken_as("Let's go and ask Mabel."))
    assert "She points." in reply.say


@pytest.mark.slow
@pytest.mark.parametrize(
    ("situation", "words", "kind"),
    [
        ("wolf", "I am going to fight the wolf now", "move"),
        ("wolf", "how much health has the wizard got left", "question"),
        ("idea", "I have a little wooden horse", "answer"),
    ],
)
def test_what_raven_hear_prints_has_the_same_effect_when_typed(
    tmp_path, matcher, situation, words, kind
):
    home, clip = tmp_path / "home", tmp_path / "clip.wav"
    conversation = table(home, situation, matcher)
    conversation.flush()
    soundfile.write(clip, [*silence(0.5), *speak(words, "rms"), *silence(1)], RATE)
    [line] = json_lines(raven(home, "hear", clip))
    said, typed = (conversation.decide((Transcript(w, 1.0),)) for w in (words, line["act"]))
    assert (typed.action, typed.reading.kind) == ("act", kind)
    assert typed.reading.commands == said.reading.commands


def test_the_json_says_what_each_line_was_taken_as(tmp_path):
    conversation, first = start_game(tmp_path, "junior", "rogue", settings=["stories=none"])
    lines = ["explore", "status", "flee", "no", "purple bananas", "la " * 200]
    replies = [first, *map(conversation.answer, lines), conversation.tap(Command("search"))]
    kinds = [json.loads(json.dumps(reply.as_json()))["taken_as"] for reply in replies]
    assert kinds == [None, "move", "question", "move", "answer", "talk", "talk", None]


def test_a_tap_is_not_read(wolf, monkeypatch):
    monkeypatch.delattr(Reader, "read")
    reply = wolf.tap(Command("fight"))
    assert (reply.heard, reply.roll) == ("fight", "2dF")


def test_a_button_is_known_by_its_sentence_and_nothing_else_is_a_button(tmp_path):
    options = start_game(tmp_path, "junior", "rogue", screen=True)[1].options
    assert options.command_for("search") == Command("search")
    assert options.command_for("call the rogue then undo").word("name") == "Then undo"
    assert [options.command_for(s) for s in ("search, then undo", "call the rogue ")] == [None] * 2


def test_a_withdrawal_changes_nothing_and_gives_the_prompt_again(wolf, guessing):
    before = table_of(say(wolf, "fight"))
    guessing(kind="withdrawal")
    reply = wolf.answer("two pluses, oh they fell off the table")
    assert (reply.taken_as, reply.ok, table_of(reply)) == ("withdrawal", True, before)
    assert "Fate dice" in reply.say


@pytest.mark.parametrize("said", [(), (NO,)], ids=["withdrawal", "no"])
def test_a_refusal_is_a_no(tmp_path, guessing, said):
    conversation = table(tmp_path, "fleeing")
    guessing(*said, kind="answer" if said else "withdrawal")
    reply = conversation.answer("let's not")
    assert (reply.outcome, reply.answers) == (None, [])


@pytest.mark.parametrize("said", [YES, Command("flee")])
def test_a_guess_confirms_nothing_however_often_it_comes(tmp_path, guessing, said):
    conversation = table(tmp_path, "fleeing")
    guessing(said, probability=0.9)
    for _ in range(4):
        reply = conversation.answer("hmm")
        assert (reply.outcome, reply.answers) == (None, ["yes", "no"])


@pytest.mark.parametrize("lead", [(), (Command("amend"),), (Command("search"),)])
def test_no_guess_ends_replaces_or_leaves_a_game(tmp_path, guessing, monkeypatch, lead):
    slots = {"game": {"game": "cards"}, "chapter": {"chapter": 2}}
    for name in [name for name, spec in COMMANDS.items() if spec.grave]:
        monkeypatch.undo()
        conversation = table(tmp_path / name, "wolf")
        game = conversation.state.active
        guessing(*lead, Command.of(name, **slots.get(name, {})), probability=1.0)
        reply = conversation.answer("hmm")
        if not COMMANDS[name].confirm:
            reply = conversation.answer("hmm")  # the same guess, after "was that...?"
        assert conversation.state.active is game, name
        assert (reply.outcome, conversation.finished) == (None, False), name


def test_a_guess_that_was_asked_about_is_not_played_by_saying_it_again(wolf, guessing):
    guessing(Command("search"), probability=0.3)
    assert [wolf.answer("is there treasure").roll for _ in range(3)] == [None] * 3


@pytest.mark.parametrize(
    ("game", "lines", "move"),
    [
        ("junior", [], "search"),
        ("horrified", ["fight", "one", "fifteen", "three"], "attack"),
        ("cards", ["ten"], "daily"),
    ],
)
def test_a_guess_is_named_before_dice_are_asked_for(tmp_path, guessing, game, lines, move):
    conversation, _ = start_game(tmp_path, game, "rogue", dice="table", settings=["stories=none"])
    offers = say(conversation, *lines, "status").offers
    sentence = next(offer for offer in offers if offer.startswith(move))
    guessing(conversation.state.book.understand(sentence))
    reply = conversation.answer("here I go")
    assert reply.roll
    assert reply.speech[0] == f"I'll take that as {sentence}."


@pytest.mark.parametrize("lead", [NO, Command("amend")])
@pytest.mark.parametrize("command", ["pick", "name"])
def test_a_name_is_corrected_and_the_game_does_not_start(tmp_path, guessing, lead, command):
    conversation = table(tmp_path, "naming")
    say(conversation, "my name is Maya and I'm seven")
    guessing(lead, Command.of(command, name="Mia"))
    reply = conversation.answer("no, just Mia")
    assert [(hero.name, hero.age) for hero in conversation.state.heroes] == [("Mia", 7)]
    assert "that's everyone" in reply.offers


@pytest.mark.parametrize("lead", [(), (NO,), (Command("amend"),)])
def test_an_idea_is_corrected_before_it_is_kept(tmp_path, guessing, monkeypatch, lead):
    conversation = table(tmp_path, "idea")
    say(conversation, "my idea is a teddy")
    guessing(*lead, Command.of("idea", name="A dinosaur"))
    assert "dinosaur" in conversation.answer("no, a dinosaur").say
    monkeypatch.undo()
    kept = say(conversation, "yes").say
    assert ("dinosaur" in kept, "teddy" in kept) == (True, False)
