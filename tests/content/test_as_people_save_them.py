"""One set of rules, saved and spelled in many ways, gives one game."""

import codecs

import pytest

from assistant.cli.check import check
from assistant.content.overrides.problems import InvalidFile
from assistant.content.overrides.reading import read
from assistant.content.overrides.rules import rules_override, with_rules
from assistant.content.overrides.templates import as_template
from assistant.progress.games import built_in_game
from tests.support.homes import write

PLAIN = """# Zoë's rules
[monsters]
goblin = { hp = 9, attack = -1, damage = "1d8+2" }
"crème brûlée" = { hp = 5, ac = 9, attack = 2, damage = "1d8" }
[heroes.rogue]
special = "magic_missile"
"""

WAYS = {
    "byte-order mark": codecs.BOM_UTF8 + PLAIN.encode(),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "UTF-16": PLAIN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big end first": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "UTF-16 without a mark": PLAIN.encode("utf-16-le"),
    "Windows-1252": PLAIN.encode("cp1252"),
    "two encodings": PLAIN.encode().replace("ë".encode(), b"\xeb"),
    "a byte that Windows-1252 lacks": PLAIN.encode().replace("ë".encode(), b"\x81"),
    "padded by a power cut": PLAIN + "\0" * 9,
    "accents apart": PLAIN.replace("è", "e\u0300"),
    "no accents": PLAIN.replace('"crème brûlée"', "creme-brulee"),
    "loose dice": PLAIN.replace("1d8+2", "1D8 + 2").replace('"1d8"', '"d8"'),
    "capitals": PLAIN.upper(),
    "spaces in a name": PLAIN.replace("magic_missile", "Magic Missile"),
    "curly quotes": PLAIN.replace('"1d8+2"', "\u201c1d8+2\u201d").replace(
        '"1d8"', "\u20181d8\u2019"
    ),
    "curly Windows-1252": PLAIN.replace('"1d8"', "\u201c1d8\u201d").encode("cp1252"),
    "hard spaces and a dash": PLAIN.replace(" = ", "\xa0=\xa0").replace("-1", "\u20131"),
    "a number in quotes": PLAIN.replace("hp = 9", 'hp = "9"'),
    "copied with its fence": f"```toml\n{PLAIN}```\n",
    "a stated format": f"Format = 1\n{PLAIN}",
}


def rules_from(home, content):
    built_in = built_in_game("horrified")
    override = rules_override(read(write(home, "rules.toml", content)), built_in)
    return with_rules(built_in, [override]).game.rules


@pytest.mark.parametrize("way", WAYS)
def test_the_same_game(tmp_path, way):
    rules = rules_from(tmp_path, WAYS[way])
    assert rules == rules_from(tmp_path, PLAIN)
    assert (rules.monsters["goblin"].hp, rules.monsters["goblin"].ac) == (9, 12)
    assert list(rules.monsters)[6:] == ["creme_brulee"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("words", ["é", "Olé…", "é€", "ÀÉÎ ÕÜ ß", "½ ¾ © ™"])
def test_a_very_short_file_is_not_misread(tmp_path, words, encoding):
    assert read(write(tmp_path, "words.toml", f'a="{words}"'.encode(encoding))) == {"a": words}


def test_an_emoji_of_several_parts_stays_whole(tmp_path):
    artist = "\U0001f469\u200d\U0001f3a8"
    assert read(write(tmp_path, "words.toml", f'a\u200d = "{artist}"')) == {"a": artist}


def test_curly_quotes_inside_a_wording_stay_as_they_are(tmp_path):
    text = 'a = "It says \u201cboo\u201d."\nb = \u201cIt\u2019s shy.\u201d'
    assert read(write(tmp_path, "words.toml", text)) == {
        "a": "It says \u201cboo\u201d.",
        "b": "It\u2019s shy.",
    }


def test_a_template_is_spelled_as_the_listener_spells():
    given = "Let\u2019s  GO, [Señor] <Who>: (2|twenty-one) { Monster }!"
    assert as_template(given) == "let's go [senor] <who> (two|twenty one) {monster}"


@pytest.mark.parametrize("marks", ["\u201c\u201d", "\u2018\u2019", '\u201c"', "\u201e\u201c"])
@pytest.mark.parametrize(
    "words", ["the girls\u2019, and a bat", "a \u201cboo\u201d, or two", "a = b"]
)
def test_curly_quotes_go_round_any_words(tmp_path, marks, words):
    value = words.join(marks)
    text = f"a = {value} # so\nb = [{value}, {{ c = {value}, d = 1 }}]"
    assert read(write(tmp_path, "a.toml", text)) == {"a": words, "b": [words, {"c": words, "d": 1}]}


@pytest.mark.parametrize("value", ["[<a> <b>]", "{ a = <b> c = <d> }"])
def test_a_missing_comma_between_curly_quotes_is_no_part_of_the_words(tmp_path, value):
    with pytest.raises(InvalidFile):
        read(write(tmp_path, "a.toml", f"a = {value}".translate({60: 0x201C, 62: 0x201D})))


@pytest.mark.parametrize(
    ("words", "encoding", "guess"),
    [
        ("Łucja", "cp1250", "£ucja"),
        ("Zoë\u2019s", "mac_roman", "Zo\u2018Õs"),
        ("Łucja", "utf-8", None),
        ("Łucja", "utf-16", None),
        ("Lucy", "cp1252", None),
    ],
)
def test_words_that_had_to_be_guessed_are_named(tmp_path, capsys, words, encoding, guess):
    text = f'# Café\n[colour]\nhero_hits = "{words} cat cheers."'
    write(tmp_path, "spoken/horrified.toml", text.encode(encoding))
    assert check(tmp_path, None)
    printed = capsys.readouterr().out
    assert (f'guess at "{guess}". Save it again as UTF-8.' in printed) == bool(guess)
    assert printed.startswith("note" if guess else "ok")


def test_every_bad_key_is_named_at_once(tmp_path):
    with pytest.raises(InvalidFile) as invalid:
        rules_from(tmp_path, '[monsters.goblin]\nhealth = 3\ndamge = "1d4"\nac = [1]')
    assert {each.place[-1] for each in invalid.value.problems} == {"health", "damge", "ac"}
