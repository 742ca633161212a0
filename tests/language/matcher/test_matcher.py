"""The whole matcher, with MiniLM and the committed weights."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from assistant.dialogue import understanding
from assistant.game.moves import Command
from assistant.language.commands import COMMANDS
from assistant.language.decision import decide
from assistant.language.matcher.lexicon import intent
from assistant.language.matcher.matcher import Matcher
from assistant.language.matcher.weights import Weights
from assistant.language.phrasebook import describe
from assistant.language.reading import Cost
from tests.support.play import say, start_game
from training.matcher.situations import MODEL, situation

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def matcher():
    return Matcher(MODEL)


def acted_on(matcher, text, context):
    decision = decide(matcher.match(text, context))
    commands = decision.reading.commands if decision.action == "act" else ()
    return "; ".join(describe(command.but(words=None)) for command in commands)


@pytest.mark.parametrize(
    ("moment", "text", "expected"),
    [
        ("turn", "um i i wanna explore", "explore"),
        ("turn", "i don't wanna explore i wanna search", "search"),
        ("turn", "heal norah", "heal hero=wizard"),
        ("turn", "i wanna serch", "search"),
        ("turn", "how many hearts do I have?", "ask topic=health"),
        ("turn", "what does the minus do", "ask topic=minus"),
        ("turn", "i'm scared", "scared"),
        (
            "turn with monsters",
            "i fight the wolf and i got two pluses",
            "fight monster=wolf; roll fate=plus+plus",
        ),
        ("fate roll", "oh no two minuses", "roll fate=minus+minus"),
        ("fate roll", "a plus no wait two pluses", "roll fate=plus+plus"),
        ("fate roll", "+1", "roll fate=plus+blank"),
        ("fate roll", "sorry he meant the ghoul", "amend; pick monster=ghoul"),
        ("after a fate roll", "No, it was 2 pluses.", "amend; roll fate=plus+plus"),
        ("attack roll", "um, four", "roll number=4"),
        ("attack roll", "that's a fifteen", "roll number=15"),
        ("attack roll", "which one's the d8", "ask sides=8 topic=die"),
        ("placing tiles", "ok done", "next"),
        ("a quest's fight", "i wanna use my power", "power"),
        ("a choice", "i throw it", "choose option=throw"),
        ("a choice", "um i'll carry it", "choose option=help"),
        ("a riddle", "we don't know", "hint"),
        ("turn", "he moves four squares and searches", "search"),
        ("turn", "he moves for squares and searches", "search"),
        ("are you sure", "uh huh", "yes"),
        ("did it reach you", "it's still miles away", "no"),
        ("card", "careful attack on the wolf", "card monster=wolf name=careful attack"),
        ("which name", "um my name is Ingrid", "pick name=Ingrid"),
        ("which name", "ingrid", "pick name=Ingrid"),
    ],
)
def test_free_wording_is_acted_on(matcher, moment, text, expected):
    assert acted_on(matcher, text, situation(moment)) == expected


@pytest.mark.parametrize(
    ("moment", "text", "kind", "expected"),
    [
        ("turn", "i should explore", "move", "explore"),
        ("turn", "could we explore", "move", "explore"),
        ("turn", "should i explore", "question", "whether; explore"),
        ("turn", "i shouldn't explore", "withdrawal", ""),
        ("turn", "explore, oh never mind", "withdrawal", ""),
        ("turn", "has the rogue joined", "question", "whether; join hero=rogue"),
        ("turn", "does the wizard have four", "question", "whether; correct hero=wizard hp=4"),
        ("attack roll", "would eight be enough", "question", "whether; roll number=8"),
        ("attack roll", "nineteen, oh it fell on the floor", "withdrawal", ""),
        ("are you sure", "let's not flee", "answer", "no"),
        ("are you sure", "please don't start again", "answer", "no"),
        ("turn with monsters", "can i tickle the wolf", "idea", "try deed=tickle"),
        ("turn with monsters", "what do wolves eat", "question", "story_question"),
        ("a choice", "i give the skeleton my blanket", "idea", "try deed=give"),
        ("a choice", "who's mister noggin", "question", "story_question"),
        ("a choice", "hello mister skeleton how are you", "question", "talk_to"),
        ("a choice", "i don't know which to pick", "question", "help_choose"),
        ("a choice", "you choose", "move", "you_choose"),
        ("a choice", "let nora have a go", "move", "pass_turn hero=wizard"),
        ("a choice", "nighty night everyone", "move", "goodnight"),
        ("a choice", "someone's at the door", "talk", ""),
        ("which name", "my name is Mia and I'm seven", "answer", "pick age=7 name=Mia"),
        ("another hero", "no, just Mia", "move", "name name=Mia"),
        ("is that your idea", "no, a dinosaur", "answer", "idea name=A dinosaur"),
        ("an idea", "not pizza, pancakes", "answer", "idea name=Pancakes"),
        ("an idea", "what does luck mean", "question", "story_question"),
        ("an idea", "i need a wee", "talk", ""),
    ],
)
def test_the_kind_of_thing_said_comes_first(matcher, moment, text, kind, expected):
    context = situation(moment)
    assert decide(matcher.match(text, context)).reading.kind == kind
    assert acted_on(matcher, text, context) == expected


@pytest.mark.parametrize(
    "text",
    [
        "don't fight with your sister",
        "last time I got a twenty",
        "you have two minutes",
        "i hope it's a nineteen",
        "we can explore the attic tomorrow",
        "flibber wug zorp",
        "?!",
        "",
    ],
)
@pytest.mark.parametrize("moment", ["turn with monsters", "attack roll", "are you sure"])
def test_talk_stays_talk(matcher, moment, text):
    assert decide(matcher.match(text, situation(moment))).action == "ignore"


@pytest.mark.parametrize("text", ["fight " * 60, "x" * 100_000])
def test_a_very_long_line_is_not_even_read(tmp_path, text):
    [reading] = Matcher(tmp_path).match(text, situation("turn"))
    assert (reading.kind, reading.probability) == ("talk", 1)


BAT, RAIL = (Command.of("choose", option=name) for name in ("bat", "rail"))
CHOICES = {BAT: ["ask the bat", "talk to the bat"], RAIL: ["slide down the rail"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ooh let's ask the bat", "choose option=bat"),
        ("i wanna go sliding", "choose option=rail"),
        ("the second one", "choose option=rail"),
        ("i don't want to ask the bat", ""),
        ("can we talk to that little bat", "choose option=bat"),
        ("is the rail scary", "story_question"),
        ("can i have a biscuit", ""),
        ("how many hearts do i have", "ask topic=health"),
    ],
)
def test_one_off_choices_need_no_refitting(matcher, text, expected):
    context = replace(situation("a choice"), offered=tuple(CHOICES), choices=CHOICES)
    assert acted_on(matcher, text, context) == expected


def test_an_options_examples_are_compared_with_too(matcher):
    bare = replace(situation("a choice"), offered=tuple(CHOICES), choices=CHOICES)
    helped = replace(bare, examples={RAIL: ["whizz down the banister"]})

    def chance(context):
        readings = matcher.match("let's go on the banister", context)
        return sum(r.probability for r in readings if r.commands == (RAIL,))

    assert chance(helped) > max(0.7, chance(bare))


def test_plain_vectors_do_not_depend_on_the_adapters(matcher):
    weights = Weights.load()
    texts = ["who took the blankets", "somebody stole the bedding", "roll two dice"]
    question, answer, other = vectors = matcher.embed(texts)
    assert question @ answer > question @ other + 0.2
    halved = replace(weights, adapters={name: a / 2 for name, a in weights.adapters.items()})
    assert (Matcher(MODEL, halved).embed(texts) == vectors).all()


def test_a_familys_own_monster_and_wording_need_no_refitting(matcher, tmp_path):
    files = {
        "rules/junior.toml": '[monsters]\nfluffalump = { colour = "blue" }',
        "grammars/en/heard/junior.toml": '[commands]\nsearch = ["snuffle about"]',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(f"format = 1\n{text}\n")
    conversation, _ = start_game(tmp_path, "junior", "wizard")
    say(conversation, "explore", "make it a fluffalump")
    context = understanding.context(conversation.state)
    assert acted_on(matcher, "i whack the fluffalump", context) == "fight monster=fluffalump"
    assert acted_on(matcher, "um can i snuffle about", context) == "search"
    assert acted_on(matcher, "don't snuffle about", context) == ""


def test_two_threads_get_the_same_answers(matcher):
    texts, context = ["i hit the wolf", "pass the salt", "let's search"] * 4, situation("turn")
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda text: matcher.match(text, context), texts))
    assert together == [matcher.match(text, context) for text in texts]


def test_every_fitted_label_names_commands_that_exist(matcher):
    weights, _ = matcher.load()
    keys = [key for label in weights.labels for key in intent(label).commands]
    read_in_code = {"roll_damage", "dictation", "wording", "by_place"}
    assert {key.split()[0] for key in keys} - set(COMMANDS) == read_in_code


@pytest.mark.parametrize(
    "text", ["yes, not that", "okay i don't want to", "sure, never", "no, run away", "yeah no"]
)
def test_a_negated_sentence_never_confirms(matcher, tmp_path, text):
    conversation, _ = start_game(tmp_path, "junior", "wizard", matcher=matcher)
    say(conversation, "explore", "flee")
    readings = understanding.Reader(conversation.state, matcher).read([(text, 1.0)])
    assert Cost.CONSENT not in [reading.cost for reading in readings]
    assert conversation.answer(text).outcome is None
