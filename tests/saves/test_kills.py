"""Pulled plugs. benchmarks/endurance.py does the same many more times."""

import re
import subprocess

import pytest

from assistant.progress.games import GAMES
from tests.support.kills import cut_and_resume, kill_and_resume
from tests.support.play import RAVEN, ROOT

pytestmark = pytest.mark.slow


def test_a_kill_at_any_moment_loses_no_announced_move(tmp_path):
    tally = kill_and_resume(tmp_path, 6, rounds_a_game=2)
    assert (tally["lost"], tally.total()) == (0, 6)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_is_cut_anywhere_resumes_from_its_last_whole_move(tmp_path, game):
    assert cut_and_resume(tmp_path, game, most=20) == {"opened": 20}


def test_a_move_is_forced_to_the_disk_before_it_is_announced(tmp_path):
    """A kill leaves the kernel's cache alone, and a pulled plug does not."""
    trace = ["strace", "-fyo", tmp_path / "trace", "--seccomp-bpf", "--trace=write,fsync"]
    play = ["play", "horrified", "--heroes", "fighter", "--text", "--json", "--home", tmp_path]
    typed = b"fight\nattack\nundo\n"
    subprocess.run([*trace, *RAVEN, *play], input=typed, cwd=ROOT, check=True, capture_output=True)
    steps = {
        "write": r"write\(\d+<.*/saves/",
        "sync": r"fsync\(\d+<.*/saves/",
        "sync-folder": r"fsync\(\d+<.*/saves>",
        "announce": r'write\(1<.*"\{',
    }
    calls = (tmp_path / "trace").read_text().splitlines()
    order = [step for call in calls for step, form in steps.items() if re.search(form, call)]
    assert order == ["write", "sync", "sync-folder", "announce", *["write", "sync", "announce"] * 3]
