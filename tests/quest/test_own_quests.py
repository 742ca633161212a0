"""A family's own quest: the manual's example, `raven check`, edits and the storybook."""

import re
import shlex

import pytest

from assistant.cli.check import check
from assistant.cli.story import story
from assistant.content.overrides.problems import InvalidFile
from assistant.errors import UserError
from assistant.game.moves import Command
from assistant.progress.games import built_in_game
from assistant.quest import checks
from assistant.quest.loading import QuestLoader
from tests.support import quests
from tests.support.homes import contents, resume, write
from tests.support.play import ROOT, json_lines, raven, say, start_game
from tests.support.players import model_folder

MANUAL = (ROOT / "docs/families/writing-a-quest.md").read_text()
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def edit(home, old, new):
    path = home / "quests/picnic.toml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def problems(home, name="picnic"):
    try:
        content = QuestLoader(home, lambda: built_in_game("junior")).load(name)
    except InvalidFile as invalid:
        return "\n".join(map(str, invalid.problems))
    return "\n".join(map(str, checks.warnings(content.game.rules.text, content)))


@pytest.mark.slow
def test_the_example_in_the_manual_runs_as_printed(tmp_path):
    write(tmp_path, "quests/sock.toml", EXAMPLE)
    checking, playing = re.search(r"```sh\n(.*?)```", MANUAL, re.DOTALL)[1].splitlines()
    assert raven(tmp_path, *shlex.split(checking)[1:]).returncode == 0
    typed = ["ask the bat", "some cheese", "tickle him", "empty your pocket", "fight", "plus plus"]
    lines = json_lines(raven(tmp_path, *shlex.split(playing)[1:], "--text", "--json", typed=typed))
    assert all(line["ok"] for line in lines)
    assert lines[3]["quest"]["boss"]
    assert (lines[-1]["outcome"], lines[-1]["offers"]) == ("won", [])


@pytest.mark.parametrize("story_only", [False, True])
def test_the_example_always_ends_even_as_notepad_saves_it(tmp_path, story_only):
    write(tmp_path, "Quests/My Sock.toml.txt", EXAMPLE.replace("\n", "\r\n").encode("utf-16"))
    content = quests.load("my_sock", tmp_path, story_only=story_only)
    for seed in range(10):
        assert quests.play_quest(content, 1 + seed % 5, seed, quests.anything)[-1].state.ending


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'next = "owl"',
            'next = "owel"',
            "scenes.pocket: there is no scene owel. Did you mean owl",
        ),
        ("end = true", "", 'scenes.basket: this is a dead end. Add next = "SCENE"'),
        ("end = true", 'next = "gate"', "scenes.basket: no path from here ends the chapter"),
        ('next = "owl"', 'next = "wolves"', "scenes.owl: no path reaches this scene"),
        ('do = "knock"', 'do = "knock", if = "wolf"', "choices.knock: nothing gains wolf before"),
        ('if = "shared"', 'if = "sharde"', "nothing gains sharde. Did you mean shared?"),
        (', { to = "crumbs" }', "", "scenes.giant: next has no way on otherwise"),
        (
            "tile = true",
            "tiles = true",
            "gate.tiles: there is no such key here. Did you mean tile?",
        ),
        ("at {pocket}", "at {poket}", "there is no placeholder poket. Did you mean pocket?"),
        ('"flesh_golem"', '"golem"', "scenes.giant.fight: there is no monster golem"),
        ('do = "knock"', 'do = "undo"', '"undo" is a command of Raven\'s. Reword it.'),
        ('also = "climb"', 'also = "knock"', '"knock" means two things here'),
        ('goal = "find the basket"', "", "chapters.1.goal: this is missing"),
        ('sound = "door"', 'sound = "moo"', "gate.sound: moo is not allowed: choose 'door'"),
    ],
)
def test_a_slip_is_named_with_its_scene_and_fix(home, old, new, message):
    edit(home, old, new)
    assert message in problems(home)


@pytest.mark.slow
def test_check_names_a_word_that_cannot_be_heard(home, capsys):
    assert check(home, model_folder())
    edit(home, 'do = "knock"', 'do = "zorblify it"')
    assert not check(home, model_folder())
    assert 'choices.knock: the speech model cannot hear "zorblify"' in capsys.readouterr().out


def test_a_save_outlives_new_wording_a_broken_file_and_a_lost_scene(home):
    conversation, _ = start_game(home, "junior", "rogue", settings=["quest=picnic"])
    say(conversation, "open the door", "a button", "a piano")
    saved = contents(home / "saves")
    edit(home, "share a sandwich", "offer a bun")
    edit(home, "end = true", "end = ")
    assert "raven check" in resume(home)[1].say.lower()
    with pytest.raises(UserError, match=r"quests/picnic\.toml: line"):
        resume(home, "junior", settings=["quest=picnic"])
    assert contents(home / "saves") == saved
    edit(home, "end = ", "end = true")
    assert "offer a bun" in resume(home)[1].offers
    edit(home, "wolves", "pack")
    reply = resume(home)[1]
    assert (reply.view.quest["scene"], reply.view.heroes[0]["treasure"]) == ("gate", 2)


@pytest.mark.slow
def test_house_rules_hold_in_a_quest(home):
    write(home, "rules/junior.toml", "format = 1\n[heroes.pirate]\n")
    write(home, "grammars/en/heard/junior.toml", 'format = 1\n[commands]\nfight = ["team up"]\n')
    conversation, _ = start_game(home, "junior", "pirate", settings=["quest=picnic", "chapter=2"])
    assert say(conversation, "use my power", "team up").roll == "2dF"


def test_the_storybook_has_every_chapter_with_the_childrens_words(play, tmp_path, capsys):
    conversation, _ = play("quest=picnic")
    say(conversation, "call the wizard <Mia>", "open the door", "a purple snail", "yes", "a piano")
    say(conversation, "share a sandwich", "next chapter", "ask nicely", "use my power")
    say(conversation, "empty your pocket", "fight", "plus plus")
    play(new=True)
    story(conversation.state.library, "quest", tmp_path / "book.html")
    page, printed = (tmp_path / "book.html").read_text(), capsys.readouterr().out
    for words in ("The Wood", "The Hill", "a purple snail", "Friend of Wolves", "The End"):
        assert words in page
        assert words in printed
    assert "The fighter and &lt;Mia&gt; beat the giant." in page
    assert 'href="#monster-flesh_golem"' in page
    assert '<symbol id="monster-flesh_golem"' in page


def test_the_guides_glossary_and_ideas_can_be_added_to_its_quest(tmp_path):
    [more] = re.findall(r"```toml\n(\[glossary.*?)```", MANUAL, re.DOTALL)
    write(tmp_path, "quests/sock.toml", EXAMPLE + more)
    conversation, _ = start_game(tmp_path, "junior", "wizard", settings=["quest=sock"])
    question = Command.of("story_question", words="who is the thief")
    assert "ticklish" not in conversation.tap(question).say
    say(conversation, "ask the bat", "some cheese")
    assert "ticklish" in conversation.tap(question).say
    reply = conversation.tap(Command.of("try", deed="give", words="he can have my woolly hat"))
    assert "swaps the sock for your woolly hat" in reply.say
    assert reply.outcome == "won"
