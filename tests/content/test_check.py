"""Each problem is named with its file, its line or key, its cause and its fix."""

import os
import shutil

import pytest

from assistant.cli.check import check
from assistant.content.lint import lint
from assistant.content.overrides import limits
from assistant.content.overrides.loader import OverrideLoader
from assistant.content.overrides.problems import InvalidFile
from assistant.content.overrides.reading import read
from assistant.language.phrasebook import Phrasebook
from assistant.progress.games import GAMES, built_in_game
from tests.support.homes import write
from tests.support.play import ROOT
from tests.support.players import model_folder

RULES = "rules/horrified.toml"
HEARD = "grammars/en/heard/horrified.toml"
SPOKEN = "grammars/en/spoken/horrified.toml"
TROLL = '{ hp = 9, ac = 9, attack = 1, damage = "1d4" }'
LAUGHS = (
    "\n".join(f'parts.p{n} = "{f"<p{n + 1}> " * 9}"' for n in range(6)) + '\nparts.p6 = "(a|b)"'
)


def reports(home):
    return lint(OverrideLoader(home, GAMES, built_in_game), None)


def first_problem(home, name, text):
    write(home, name, text)
    report = reports(home)[name]
    return next(iter(report.problems)), report.left_out


LEFT_OUT = [
    (RULES, "[monsters]\ngoblin = { hitpoints = 3 }", "monsters.goblin.hitpoints", "ac, attack"),
    (RULES, "[monstres]", "monstres", "Did you mean monsters?"),
    (RULES, "monsters.gobiln.hp = 3", "monsters.gobiln", "Did you mean goblin?"),
    (RULES, 'monsters.wolf.damage = "2x4"', "monsters.wolf.damage", '"1d8+2"'),
    (RULES, 'monsters.wolf.damage = "99d999"', "monsters.wolf.damage", "1 to 10 dice"),
    (RULES, "\n\nmonsters.wolf.damage = 2d4", "line 3", "quotes"),
    (RULES, 'a = \u201c1d4"\nb = \u201c', "line 2", "straight quotes"),
    (RULES, "monsters.wolf.hp = 0", "monsters.wolf.hp", "use at least 1"),
    (RULES, "monsters.wolf.hp = true", "monsters.wolf.hp", "a number"),
    (RULES, "monsters.wolf.hp = 3\nmonsters.Wolf.hp = 4", "monsters.Wolf", "second time"),
    (RULES, 'heroes.rogue.special = "nap"', "heroes.rogue.special", "[specials.nap]"),
    (RULES, 'settings.overheal = "onn"', "settings.overheal", "Did you mean on?"),
    (RULES, 'remove = "monsters.wulf"', "remove", "Did you mean monsters.wolf?"),
    (RULES, 'remove = "heroes"', "heroes", "Add one"),
    (RULES, '[monsters]\nremove = ["wolf"]', "monsters.remove", "top of the file"),
    (RULES, f"monsters.wizard = {TROLL}", "the wizard has", "two things"),
    (RULES, "goblin = { hp = 7 }", "goblin", "under [monsters]"),
    (RULES, "[heroes]\ninitiative_bonus = 3", "heroes.initiative_bonus", "top of the file"),
    (RULES, "[monsters]\nhp = 7", "monsters.hp", "NAME = { ac = ..., attack = ..."),
    (RULES, 'heroes = ["pirate"]', "heroes", "[heading]"),
    (RULES, 'lines.begins = "Hi"', "lines", "no such key"),
    (RULES, 'monsters.wolf.hp = "ten"', "monsters.wolf.hp", "whole number"),
    (RULES, "monsters.wolf.hp = 200", "monsters.wolf.hp", "at most 99"),
    (RULES, 'colours = ["pink"]', "colours", "at least 5 entries"),
    (RULES, 'presets.easy.overheal = "yes"', "presets.easy.overheal", "off, on"),
    (RULES, 'specials.second_wind.damage = "d6"', "second_wind", '["specials.second_wind"]'),
    (RULES, 'remove = "wolf"', "remove", '"monsters.wolf"'),
    ("rules/common.toml", "hero_hp = 8", "hero_hp", "no such key"),
    ("rule/horrified.toml", "", "", "rules/"),
    (HEARD, 'commands.oops = "whoops"', "commands.oops", "grammars/en/heard/horrified.toml"),
    (HEARD, 'words.wolf = "doggy"', "words.wolf", "[heading]"),
    (SPOKEN, 'lines.hero_hits = "{roll:big}"', "lines.hero_hits", "After the colon"),
    (SPOKEN, 'lines.yay = "Yay"', "lines.yay", "placeholders.toml"),
    (SPOKEN, 'questions.end = "Why?"', "questions.end", "no such event"),
    (SPOKEN, '[adventures]\ntitle = "Teddy"', "adventures.title", "[heading]"),
    (SPOKEN, 'adventures.teddy.title = ""', "adventures.teddy.title", "no words"),
    (RULES, "format = 2", "format", "newer Raven"),
    (RULES, "{\\rtf1", "", "plain text"),
    (HEARD, 'commands.attack = "help"', '"help"', "help and attack"),
    (HEARD, 'commands.attack = "go back"', '"go back"', "undo and attack"),
    (HEARD, 'commands.attack = "be quiet"', '"be quiet"', "stop and attack"),
    (HEARD, 'commands.attack = "bop"\ncommands.fight = "bop"', '"bop"', "two things"),
    (HEARD, 'commands.atack = "go"', "commands.atack", "Did you mean attack?"),
    (HEARD, 'commands.attack = "bop {monstr}"', "commands.attack", "Did you mean monster?"),
    (HEARD, 'commands.attack = "bop <whoo>"', "commands.attack", "Did you mean who?"),
    (HEARD, 'commands.attack = "(bop|bap"', "commands.attack", "partner"),
    (HEARD, 'commands.attack = "[bop]"', "commands.attack", "no words"),
    (HEARD, 'commands.attack = "bop {text}"', "commands.attack", "[typed]"),
    (HEARD, 'commands.correct = "fix {hero}"', "commands.correct", "no move"),
    (HEARD, 'commands."dice mode=cat" = "meow"', "dice mode=cat", "no move"),
    (HEARD, 'words.game.chess = "chess"\nremove = "commands.undo"', "remove", "undo"),
    (HEARD, 'parts.a = "<a>"', "parts.a", "inside itself"),
    (HEARD, 'sounds_like.goblin = "wolf"', "sounds_like.goblin", "sound the same"),
    (SPOKEN, 'lines.hero_hit = "Pow"', "lines.hero_hit", "Did you mean hero_hits?"),
    (SPOKEN, 'lines.hero_hits = "{rol}"', "lines.hero_hits", "Did you mean {roll}?"),
    (SPOKEN, 'lines.called_off = "{monster} left"', "lines.called_off", "{hero}"),
    (SPOKEN, 'lines.ask_first_duel = "{monster}!"', "lines.ask_first_duel", "not known here"),
    (SPOKEN, 'lines.hero_hits = "{roll"', "lines.hero_hits", "stray brace"),
    (SPOKEN, 'names.sided_die = "{faces} die"', "names.sided_die", "{sides}"),
    (SPOKEN, 'adventures.x.begin = "Once"', "adventures.x.begin", "Did you mean begins?"),
    (SPOKEN, 'remove = "lines.duel_won"', "remove", "Give it a wording"),
    (SPOKEN, 'cues.duel_won = "moo"', "cues.duel_won", "'win'"),
    ("rules/ours.toml", "", "", "horrified.toml"),
    ("rules/horrified.txt", "", "", ".toml"),
    ("horrified.toml", "", "", "rules/"),
    ("grammars/horrified.toml", "", "", "grammars/en/heard/"),
    ("grammars/fr/heard/horrified.toml", "", "", "grammars/en/heard/"),
]
BEYOND_LIMITS = [
    (RULES, "#\n" * limits.FILE_BYTES, "", "256,000 bytes"),
    (RULES, "\n#" + "x" * limits.LINE, "line 2", "4,000 characters"),
    (RULES, "a = " + "[\n" * 50_000, "", "8 deep"),
    (RULES, "a" + ".a" * 20 + " = 1", "a.a.a", "8 deep"),
    (RULES, f"monsters.{'x' * 61} = {TROLL}", "monsters.xxx", "60 characters"),
    (RULES, "pace.story_pause = nan", "pace.story_pause", "too big"),
    (RULES, "\n".join(f"monsters.m{n} = {TROLL}" for n in range(45)), "monsters", "50 at most"),
    (SPOKEN, f'lines.begins = "{"x" * 501}"', "lines.begins", "500 characters"),
    (HEARD, f'commands.attack = "{"(a|b|c) " * 50}"', "commands.attack", "20,000 sentences"),
    (HEARD, f'commands.attack = "{"{hp} " * 9}"', "commands.attack", "20,000 sentences"),
    (HEARD, f'commands.attack = "{"(" * 99}a{")" * 99}"', "commands.attack", "8 deep"),
    (HEARD, LAUGHS, "parts.p0", "20,000 sentences"),
    (HEARD, f'parts.rolled = "{"(a|b|c) " * 8}"', "", "200,000 sentences"),
]


def named(cases):
    """Cases that expand a whole game's sentences are slow."""
    slow = ("no move", "two things", "no words", "[typed]", "undo", "sound the same", "and attack")
    return [
        pytest.param(
            *case, id=f"{case[2]} {case[3]}", marks=[pytest.mark.slow] * case[3].endswith(slow)
        )
        for case in cases
    ]


@pytest.mark.parametrize(("name", "text", "place", "fix"), named(LEFT_OUT))
def test_a_problem_that_leaves_a_file_out(tmp_path, name, text, place, fix):
    problem, left_out = first_problem(tmp_path, name, text)
    assert left_out
    assert place in str(problem)
    assert fix in problem.message


@pytest.mark.parametrize(("name", "text", "place", "fix"), named(BEYOND_LIMITS))
def test_beyond_a_limit_no_sentence_is_made(tmp_path, monkeypatch, name, text, place, fix):
    monkeypatch.setattr(Phrasebook, "expand", lambda *_: pytest.fail("the cost was paid"))
    test_a_problem_that_leaves_a_file_out(tmp_path, name, text, place, fix)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("// mine", "Invalid statement"),
        ("hp: 10", "Expected '='"),
        ("gates = quick", "Invalid value"),
        ('fight = ["bash" "smash"]', "Unclosed array"),
        ('begins = "Once upon', "Unterminated string"),
    ],
)
def test_bad_toml_is_shown_with_its_line_its_cause_and_a_hint(tmp_path, line, cause):
    problem, _ = first_problem(tmp_path, RULES, f"[heroes]\n{line}\n")
    assert str(problem).startswith(f"line 2: cannot read `{line}`")
    assert cause in problem.message
    assert "Write name = value" in problem.message


def test_every_line_that_cannot_be_read_is_named_at_once(tmp_path):
    with pytest.raises(InvalidFile) as invalid:
        read(write(tmp_path, RULES, "[heroes]\n[heroes]\ngates = quick\nhp = 1\nhp = 2"))
    twice, unquoted, repeated = map(str, invalid.value.problems)
    assert twice == "line 2: cannot read `[heroes]`: this table is begun twice. Join the two."
    assert unquoted.startswith("line 3: cannot read `gates = quick`")
    assert repeated.startswith("line 5: cannot read `hp = 2`: this table has hp already. Keep one")


def test_a_common_file_that_suits_only_some_games_names_the_others(tmp_path, capsys):
    write(tmp_path, "grammars/spoken/common.toml", 'colour.fled = "Bye, wave {wave}."')
    assert not check(tmp_path, None)
    said = capsys.readouterr().out
    assert "common.toml: in junior: colour.fled" in said
    assert "move it to that game's file" in said


@pytest.mark.parametrize(
    ("name", "text", "fix"),
    [
        (SPOKEN, 'lines.monster_hurt = "Pow, {damage}!"', "missing {hp}"),
        (SPOKEN, 'colour."monster_appears.wulf" = "Awoo!"', "Did you mean wolf?"),
        (SPOKEN, 'names.trol = "Mister Troll"', "no trol"),
        (SPOKEN, 'questions.hero_hits = "Why?"', "duel_won"),
        (HEARD, 'words.monster.gobblin = "meanie"', "Did you mean goblin?"),
    ],
)
def test_a_mistake_that_does_not_leave_a_file_out(tmp_path, name, text, fix):
    problem, left_out = first_problem(tmp_path, name, text)
    assert not left_out
    assert fix in problem.message


def test_a_placeholder_may_be_any_fact_of_the_event_even_one_that_we_never_say(tmp_path):
    write(tmp_path, SPOKEN, 'colour.last_blow = "{Hero} flattens {monster:the}, down to {hp}!"')
    assert not reports(tmp_path)[SPOKEN].problems


def test_an_is_taken_for_a(tmp_path):
    write(tmp_path, SPOKEN, 'lines.monster_appears = "Look, {monster:An}!"')
    lines = OverrideLoader(tmp_path, GAMES, built_in_game).load("horrified").content.script.lines
    assert lines["monster_appears"][0] == "Look, {monster:a}!"


def test_a_pipe_is_not_waited_for(tmp_path):
    (tmp_path / "rules").mkdir()
    os.mkfifo(tmp_path / RULES)
    assert "ordinary file" in str(*reports(tmp_path)[RULES].problems)


@pytest.mark.slow
def test_a_word_that_cannot_be_heard_is_fixed_under_sounds_like(tmp_path, capsys):
    write(tmp_path, RULES, f"monsters.Owlbear = {TROLL}")
    assert not check(tmp_path, model_folder())
    [line] = capsys.readouterr().out.splitlines()
    assert f'{RULES}: monsters.owlbear: the speech model cannot hear "owlbear"' in line
    assert "under [sounds_like], write: owlbear = [" in line
    write(tmp_path, HEARD, '[sounds_like]\nowlbear = ["owl bear"]')
    assert check(tmp_path, model_folder())


@pytest.mark.slow
def test_without_a_model_the_rest_is_still_checked_and_it_says_so(tmp_path, capsys):
    samples = ROOT / "tests/saves/samples/format-1/house-rules"
    for name in (RULES, HEARD, SPOKEN):
        shutil.copy(samples / name, write(tmp_path, name, ""))
    write(tmp_path, "rules/junior.toml.off", "[")
    assert check(tmp_path, tmp_path / "no-model")
    said = capsys.readouterr().out
    assert "Whether the words can be heard was not checked" in said
    assert "junior.toml.off is set aside" in said
    assert f"{RULES} adds heroes.paladin, specials.holy_light, monsters.troll." in said
