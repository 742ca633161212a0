"""Whether `raven check` and start-up take time in step with the size of a family's quest."""

import os
import tempfile
from pathlib import Path

from assistant.progress.house_check import HouseCheck
from tests.support.play import raven

SIZES = (1000, 100)  # scenes
_RUNS = 3
_START = 'title = "Rooms"\n[[chapters]]\ntitle = "Rooms"\ngoal = "get out"\nstart = "s1"\n'


def quest(scenes):
    """Each scene has two flags, which the next one asks about, and a way back."""
    lines = [_START]
    for n in range(1, scenes):
        lines += [
            f'[scenes.s{n}]\nsay = "A room."\nnext = "s{n + 1}"',
            f'choices.a = {{ do = "go left", gain = "a{n}" }}',
            f'choices.b = {{ do = "go right", gain = "b{n}" }}',
        ]
        if n > 1:
            needs = f'if = "a{n - 1}", unless = "b{n - 1}"'
            lines.append(f'choices.c = {{ do = "turn round", {needs}, next = "s{n - 1}" }}')
    return "\n".join([*lines, f'[scenes.s{scenes}]\nsay = "Out!"\nend = true\n'])


def _raven(home, *arguments):
    assert raven(home, *arguments).returncode == 0


def _check_alone(home):
    assert not HouseCheck(home).reports(None)["quests/rooms.toml"].problems


def _start(home):
    _raven(home, "play", "junior", "--text", "--new", "--heroes", "wizard", "--set", "quest=rooms")


def _processor_time():
    return sum(os.times()[:4])  # ours and our children's


def _seconds(job, scenes):
    """The quickest of a few runs, since other programs can only slow one down."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "quests").mkdir()
        (Path(folder) / "quests/rooms.toml").write_text(quest(scenes))
        times = []
        for _ in range(_RUNS):
            began = _processor_time()
            job(Path(folder))
            times.append(_processor_time() - began)
        return min(times)


def quest_size():
    jobs = {
        "Reading and checking alone": _check_alone,
        "raven check": lambda home: _raven(home, "check"),
        "Start-up": _start,
    }
    for what, job in jobs.items():
        large, small = (_seconds(job, scenes) for scenes in SIZES)
        yield f"{what}, CPU s: 1,000 scenes against 100", large, small, "about 10 at most"


PARTS = {"quest-size": quest_size}
