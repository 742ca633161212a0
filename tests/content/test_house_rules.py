"""What a family adds is heard, spoken and shown."""

import json
import random
import re
import shutil
import tomllib

import pytest

from assistant.cli.check import check
from assistant.cli.hear import hear
from assistant.content.overrides import limits
from assistant.game.dice import MOST_DICE, MOST_SIDES
from assistant.game.horrified import duel
from assistant.game.moves import Command
from assistant.game.state import Hero
from assistant.progress.games import GAMES, built_in_game, library_in
from assistant.web.menu import Menu
from tests.support.homes import play_on, resume, table_of, write
from tests.support.play import ROOT, say, start_game
from tests.support.players import model_folder, record

pytestmark = pytest.mark.slow  # each test loads games afresh, and some need the model
PAGE = next(ROOT.glob("docs/**/house-rules.md")).read_text()


def copy_examples(home):
    examples = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", PAGE, re.S))
    assert len(examples) == PAGE.count("```toml")
    for name, text in examples.items():
        write(home, name, text)
    return home


def copy_sample(home):
    return shutil.copytree(ROOT / "tests/saves/samples/format-1/house-rules", home)


@pytest.fixture
def home(tmp_path):
    """With the manual's examples in it."""
    return copy_examples(tmp_path / "home")


@pytest.mark.parametrize("copy", [copy_examples, copy_sample])
def test_a_changed_number_and_an_added_hero_special_monster_wording_line_and_prompt(tmp_path, copy):
    home = copy(tmp_path / "home")
    conversation, reply = start_game(home, "horrified", "Paladin,wizard", dice="table")
    assert [hero["hp"] for hero in reply.view.heroes] == [26, 20]
    assert say(conversation, "fight").roll == "1d7"
    troll = say(conversation, "seven")
    assert troll.view.monsters == [{"monster": "troll", "hp": 20, "max_hp": 20}]
    assert "troll! It has a bridge under one arm." in troll.say
    assert say(conversation, "twenty", "one").offers[:2] == ["attack", "holy light"]
    assert "Olé! Twelve bonks the troll!" in say(conversation, "whack the troll", "twelve").say
    assert "Holy Light!" in say(conversation, "eight", "one", "holy light").say
    assert "Paladin, what will you tell Grandma about this?" in say(conversation, "twelve").say


def test_our_own_wordings_stay_beside_the_familys(home):
    conversation, _ = start_game(home, "horrified", "fighter", dice="table")
    say(conversation, "fight", "one", "twenty", "one")
    for sentence in ("attack", "charge", "hit the goblin", "bonk the green meanie"):
        assert say(conversation, sentence).roll == "1d20"
        say(conversation, "undo")
    ours = built_in_game("horrified").script.lines["hero_hits"]
    assert conversation.state.content.script.lines["hero_hits"][1:] == ours


def test_remove_makes_way_for_the_familys_own(tmp_path):
    lines = 'remove = "lines.hero_hits"\nlines.hero_hits = "{roll} pow!"'
    write(tmp_path, "grammars/en/spoken/horrified.toml", lines)
    write(tmp_path, "rules/horrified.toml", 'remove = ["Monsters.Skeleton"]')
    content = library_in(tmp_path).content("horrified")
    assert content.script.lines["hero_hits"] == ["{roll} pow!"]
    assert list(content.game.rules.monsters) == ["goblin", "kobold", "bandit", "wolf", "cultist"]


def test_a_new_adventure_is_told_next_and_then_takes_its_turn(tmp_path):
    start_game(tmp_path, "junior", "rogue")
    copy_examples(tmp_path)
    conversation, reply = start_game(tmp_path, "junior", "pirate")
    assert "A bat has flown off with Teddy." in reply.say
    assert conversation.state.active.state.settings["gates"] == "quick"
    assert reply.view.heroes[0]["hp"] == 8
    assert "spider" not in conversation.state.content.game.rules.monsters
    assert (
        say(conversation, "explore", "make it an owlbear").view.monsters[0]["monster"] == "owlbear"
    )
    assert "He got home first!" in say(conversation, "flee", "yes").say
    assert "Teddy" not in start_game(tmp_path, "junior", "pirate")[1].say


def test_an_added_hero_gets_a_button(home):
    _, reply = start_game(home, "horrified", screen=True)
    words = tomllib.loads((ROOT / "grammars/en/screen.toml").read_text())
    assert "paladin" in [
        button["say"] for button in Menu(reply, reply.options, words).as_json()["moves"]
    ]


def test_added_words_and_sound_alikes_are_heard_from_a_voice(home, tmp_path, capsys):
    say(start_game(home, "junior", "rogue,pirate")[0], "explore", "make it an owlbear")
    lines = ["fight the owl bear", "heal the pirate"]
    clips = [record([line], tmp_path / f"{line}.wav", "rms", gap=1) for line in lines]
    hear(library_in(home), list(map(str, clips)), None, model_folder())
    heard = map(json.loads, capsys.readouterr().out.splitlines())
    assert [each["act"] or each["ask"] for each in heard] == ["fight the owlbear", lines[1]]


@pytest.mark.parametrize(
    "name",
    [
        "grammars/heard/horrified.toml",
        "Grammars/EN/Heard/Horrified.TOML",
        "grammars/en/heard/our horrified words.toml",
        "grammars/en/heard/horrified/words.toml",
        "grammars/en/heard/common.toml",
        "grammars/en/heard/horrified.toml.txt",
    ],
)
def test_a_file_is_found_wherever_it_is_plainly_meant(tmp_path, name):
    write(tmp_path, name, 'commands.fight = "boo"')
    assert say(start_game(tmp_path, "horrified", "fighter")[0], "boo").view.monsters


def test_a_common_file_may_hold_what_only_some_games_have(tmp_path):
    write(tmp_path, "grammars/spoken/common.toml", 'colour.duel_won = "Hooray!"')
    write(tmp_path, "grammars/heard/common.toml", 'commands.explore = "peek"')
    assert not any(library_in(tmp_path).content(game).left_out for game in GAMES)


def test_one_file_may_depend_on_a_later_one(tmp_path):
    write(tmp_path, "rules/horrified-a.toml", 'heroes.rogue.special = "Big Hug"')
    write(tmp_path, "rules/horrified-b.toml", 'specials."big hug".heals = 3')
    assert library_in(tmp_path).content("horrified").game.rules.heroes["rogue"].special == "big_hug"


def test_a_familys_sentence_wins_and_takes_nothing_else(tmp_path):
    theirs = 'commands.fight = ["take a break", "the red one", "Lets play a quest"]'
    write(tmp_path, "grammars/en/heard/junior.toml", theirs)
    library = library_in(tmp_path)
    for game in ("junior", "quest-castle"):
        book = library.content(game).phrasebook([Hero(kind="bard", colour="blue")])
        for sentence in ("take a break", "the red one", "let's play a quest"):
            assert book.understand(sentence) == Command("fight")
        assert book.understand("pause").name == "pause"
        assert book.understand("the blue one").word("colour") == "blue"
        assert book.audible["take a break"] == "fight"


def test_thirty_heroes_are_not_too_many(tmp_path):
    names = [f"knight_{a}{b}" for a in "abcde" for b in "abcde"]
    write(tmp_path, "rules/junior.toml", "[heroes]\n" + "\n".join(f"{n} = {{}}" for n in names))
    conversation, _ = start_game(tmp_path, "junior")
    assert len(say(conversation, "knight ee and wizard", "knight ab").view.heroes) == 3


def test_a_broken_file_is_named_once_and_the_others_are_used(home, caplog):
    write(home, "rules/horrified-extra.toml", 'monsters.goblin.damage = "lots"')
    write(home, "rules/ours.toml", "")
    conversation, reply = start_game(home, "horrified", "paladin")
    assert "leaving out rules/horrified-extra.toml" in reply.say
    assert "rules/ours.toml" in reply.say
    assert "monsters.goblin.damage" in caplog.text
    assert ".toml" not in say(conversation, "fight").say


def test_another_games_files_are_not_read_until_it_is_played(tmp_path):
    write(tmp_path, "rules/cards.toml", "[")
    conversation, reply = start_game(tmp_path, "horrified", "fighter")
    assert "cards.toml" not in reply.say
    assert "cards.toml" in say(conversation, "play cards").say


def test_rules_that_stop_the_trial_game_are_left_out(home, monkeypatch):
    monkeypatch.setattr(duel, "damage_dice", lambda *_: 1 / 0)
    left_out = library_in(home).content("horrified").left_out
    assert "rules/horrified.toml" in left_out


@pytest.mark.parametrize("game", GAMES)
def test_the_sample_of_format_1_plays_and_resumes(tmp_path, game):
    home = copy_sample(tmp_path / "home")
    hero = {"junior": "pirate", "horrified": "paladin", "cards": "bard"}[game]
    conversation, reply = start_game(home, game, f"{hero},{hero},wizard")
    last = play_on(conversation, reply, 30, random.Random(1))[-1]
    assert conversation.state.content.house_files
    assert not conversation.state.content.left_out
    assert table_of(resume(home)[1]) == table_of(last)


def test_the_examples_pass_the_check_and_a_mistake_reads_as_the_manual_shows(home, capsys):
    assert check(home, model_folder()), capsys.readouterr().out
    for folder in ("rules", "grammars"):
        shutil.rmtree(home / folder)
    write(home, "rules/horrified.toml", 'monsters.troll.damge = "d6"')
    write(home, "rules/junior.toml", "monsters.owlbear = {}")
    capsys.readouterr()
    assert not check(home, home / "no-model")
    _, _, report = capsys.readouterr().out.partition("\n")
    assert f"```text\n{report}```" in PAGE


def test_the_manual_states_the_limits_that_hold():
    stated = re.findall(r"\| ([\d,]+) \|$", PAGE.partition("## Limits")[2], re.M)
    assert [int(figure.replace(",", "")) for figure in stated] == [
        *(limits.FILES, limits.FILE_BYTES, limits.LINE, limits.NESTING, limits.NAME, limits.TEXT),
        *(limits.ENTRIES, MOST_DICE, MOST_SIDES, limits.SPELLINGS),
        *(limits.TEMPLATE_SENTENCES, limits.GAME_SENTENCES),
    ]


def test_a_familys_own_way_to_quit_still_quits(tmp_path):
    """Horrified has since learned "we're done" for another command."""
    write(tmp_path, "grammars/en/heard/common.toml", 'commands.quit = "we\'re done"')
    content = library_in(tmp_path).content("horrified")
    assert not content.left_out
    assert content.phrasebook().understand("we're done").name == "quit"
