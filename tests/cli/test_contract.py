"""The command line, as programs outside the project rely on it."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

import pytest
import soundfile

from assistant.cli import main
from tests.support import players
from tests.support.play import RAVEN, ROOT, json_lines, raven, start_game

DUEL = ["play", "horrified", "--new", "--heroes", "fighter", "--dice", "table", "--text", "--json"]
TO_A_D20 = ["fight", "one", "fifteen", "three", "attack"]


@pytest.fixture
def run_main(monkeypatch, capsys, caplog):
    """The command in this process, which is much quicker: its exit code, output and messages."""

    def run(*arguments):
        monkeypatch.chdir(ROOT)
        monkeypatch.setattr("sys.argv", ["raven", *arguments])
        monkeypatch.setattr("signal.signal", lambda *_: None)
        monkeypatch.setattr(main, "set_up_output", lambda: None)
        with pytest.raises(SystemExit) as ended:
            main.main()
        return ended.value.code, capsys.readouterr().out, caplog.messages

    return run


@pytest.fixture
def play_here(run_main, monkeypatch, tmp_path):
    """Types lines into `raven play` in this process, with `tmp_path` as its home."""

    def play(*arguments, typed):
        with tempfile.TemporaryFile("w+") as keyboard:
            print(*typed, sep="\n", file=keyboard)
            keyboard.seek(0)
            monkeypatch.setattr("sys.stdin", keyboard)
            code, printed, _ = run_main(*arguments, "--home", str(tmp_path))
        assert not code
        return printed.splitlines()

    return play


def files_in(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def test_one_line_at_the_start_and_one_for_each_input(tmp_path):
    lines = json_lines(raven(tmp_path, *DUEL, typed=[*TO_A_D20, "seven", "bananas", "four"]))
    assert [line["ok"] for line in lines] == [True] * 7 + [False, True]
    last = lines[-1]
    assert last["say"].startswith("You do five damage.")
    assert last["offers"][:2] == ["one", "two"]
    wanted = {"heard": "four", "game": "horrified", "turn": "fighter", "roll": "1d20"}
    assert (wanted | {"outcome": None}).items() <= last.items()
    assert {"hero": "fighter", "hp": 24}.items() <= last["heroes"][0].items()
    assert {"monster": "goblin", "hp": 10}.items() <= last["monsters"][0].items()


def test_starting_again_resumes_the_last_game_in_mid_roll(tmp_path, play_here):
    play_here(*DUEL, "--set", "overheal=on", typed=[*TO_A_D20, "seven"])
    typed = ["four", "one", "second wind"]
    start, *_, last = json_lines(raven(tmp_path, "play", "--text", "--json", typed=typed))
    assert (start["game"], start["roll"]) == ("horrified", "1d8")
    assert "goblin has fifteen" in start["say"]
    assert (last["heroes"][0]["hp"], last["roll"]) == (30, "1d20")


def test_a_first_game_asks_aloud_and_is_junior_by_default(play_here):
    typed = ["wizard", "start", "classic"]
    start, *_, last = map(json.loads, play_here("play", "--text", "--json", typed=typed))
    assert {"play junior", "play horrified"} <= set(start["offers"])
    assert (last["game"], last["turn"]) == ("junior", "wizard")


def test_the_terminal_shows_what_was_heard_said_and_left(tmp_path):
    typed = b"\xef\xbb\xbffight\r\n\r\none\n\xff\xfe[red]\x1b[2J\n" + b"x" * 100_000 + b"\nten"
    shown = raven(tmp_path, *DUEL[:-1], typed=typed).stdout.decode()
    assert all(part in shown for part in ["> fight", "a goblin!", "24/24 HP", "15/15 HP", "[red]"])
    assert "\x1b" not in shown
    assert shown.count("\n> ") == 5


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["play", "chess"], "chess"),
        (["play", "--loud"], "--loud"),
        (["play", "--dice", "cat"], "cat"),
        (["play", "--seed", "x"], "--seed"),
        (["play", "--new", "--heroes", "wizzard"], "Did you mean wizard?"),
        (["play", "--new", "--heroes", "bard," * 6], "1 to 5"),
        (["play", "--new", "--set", "overheal=maybe"], "off, on"),
        (["play", "--new", "--set", "overheal"], "overheal=on"),
        (["play", "--new", "--set", "gates=quick"], "gates"),
        (["play", "--text", "--audio", "x.wav"], "only one"),
        (["play", "--new", "--heroes", "bard", "--audio", "missing.wav"], "missing.wav"),
        (["play", "--audio", "README.md"], "README.md"),
        (["play", "--new", "--heroes", "bard", "--model", "docs"], "docs"),
        pytest.param(
            ["play", "--text", "--speak-to", "missing/out.wav"], "out.wav", marks=pytest.mark.slow
        ),
        pytest.param(["hear", "missing.wav"], "missing.wav", marks=pytest.mark.slow),
        (["story", "junior"], "no saved game"),
    ],
)
def test_a_slip_gets_one_line_and_changes_no_save(arguments, named, tmp_path, run_main):
    start_game(tmp_path, "horrified", "fighter")
    before = files_in(tmp_path)
    code, printed, [message] = run_main(*arguments, "--home", str(tmp_path))
    assert (code, printed, named in message, "\n" in message) == (2, "", True, False)
    assert files_in(tmp_path) == before


def test_a_slip_is_one_line_on_standard_error(tmp_path):
    finished = raven(tmp_path, "play", "chess")
    assert (finished.returncode, finished.stdout) == (2, b"")
    assert re.fullmatch(rb'raven: There is no game "chess".*\n', finished.stderr)


@pytest.mark.slow
def test_with_no_model_raven_says_so_and_plays_by_keyboard(tmp_path):
    bare = {key: value for key, value in os.environ.items() if key != "RAVEN_MODEL"}
    bare |= {"RAVEN_MODELS": str(tmp_path / "none"), "PULSE_SERVER": f"unix:{tmp_path}/none"}
    finished = raven(tmp_path, *DUEL[:-2], "--json", typed=["fight", "one"], env=bare)
    assert json_lines(finished)[-1]["monsters"][0]["monster"] == "goblin"
    assert "raven setup" in finished.stderr.decode()


@pytest.mark.slow
def test_a_recording_plays_and_the_narration_is_written(tmp_path):
    recording = players.record([*TO_A_D20, "i got a fourteen"], tmp_path / "in.wav", rate=44100)
    flags = ["--audio", recording, "--speak-to", tmp_path / "out.wav", "--voice", "pyttsx3"]
    lines = json_lines(raven(tmp_path, *DUEL[:-2], "--json", *flags))
    assert [line["heard"] for line in lines] == [None, *TO_A_D20, "fourteen"]
    narration = soundfile.info(tmp_path / "out.wav")
    assert (narration.subtype, narration.duration > 15) == ("PCM_16", True)


@pytest.mark.slow
def test_hear_reports_each_clip_and_changes_nothing(tmp_path):
    home, said = tmp_path / "home", ["i rolled a seven", "the cat is on the sofa", "undo"]
    raven(home, *DUEL, typed=TO_A_D20)
    clips = [players.record([line], tmp_path / f"{n}.wav") for n, line in enumerate(said)]
    before, lines = files_in(home), json_lines(raven(home, "hear", *clips))
    assert [(line["act"], line["ask"]) for line in lines] == [
        ("seven", None),
        (None, None),
        ("undo", None),
    ]
    assert [line["file"] for line in lines] == list(map(str, clips))
    assert 0.5 < lines[2]["at"] < 2.5
    assert files_in(home) == before


def test_the_story_page_retells_the_game_and_keeps_names_as_text(tmp_path, play_here):
    typed = ["call me <b>Zoë</b>", "explore", "make it a wolf", "fight", "plus", "flee", "yes"]
    play_here("play", "junior", "--heroes", "rogue,wizard", "--text", typed=typed)
    finished = raven(tmp_path, "story")
    page = (tmp_path / "story-junior.html").read_text()
    assert "story-junior.html" in finished.stdout.decode()
    told = ["Missing Socks", "soup stirs", "wizard beat the wolf", "odd socks", "The End"]
    assert [part for part in told if part not in page] == []
    assert "&lt;b&gt;Zoë" in page
    assert "<b>" not in page


def test_a_name_that_the_terminal_cannot_show_does_not_stop_play(tmp_path):
    latin = os.environ | {"PYTHONIOENCODING": "iso-8859-1"}
    for typed in (["call me O\u2019Brien \u0141"], ["status"]):
        finished = raven(tmp_path, "play", "--heroes", "rogue", "--text", typed=typed, env=latin)
        assert (finished.returncode, b"Brien" in finished.stdout) == (0, True)


def test_a_log_that_cannot_be_written_does_not_stop_play(tmp_path):
    with Path("/dev/full").open("w") as full:
        command = [*RAVEN, *DUEL, "--kiosk", "0", "--home", tmp_path]
        finished = subprocess.run(
            command, input=b"fight\n", stdout=subprocess.PIPE, stderr=full, cwd=ROOT, check=False
        )
    assert json_lines(finished)[-1]["roll"] == "1d6"
