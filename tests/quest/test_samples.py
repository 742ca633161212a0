"""A stored quest must open in every later release. Never edit a sample to pass.

Running this file as a script adds a sample for each waiting phase that has none.
"""

import json
import random
import shutil
import tempfile
from pathlib import Path

import pytest

from assistant.quest.engine.phases import PHASES
from assistant.saves.snapshot import FORMAT
from tests.saves.sampler import SAMPLES, standing
from tests.saves.test_samples import kept_of
from tests.support.homes import play_on, write
from tests.support.play import say, start_game

GAME = "quest-picnic"
WAITING = {phase for phase in PHASES.names if PHASES.triggers(phase)}
MOVES = (
    "knock; climb; plus plus; a button; we have five minutes; a piano; carry on; fight; "
    "plus minus; share a sandwich"
)


def test_every_waiting_phase_has_a_sample():
    assert {path.stem for path in SAMPLES.glob(f"*/{GAME}/*.jsonl")} == WAITING


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob(f"*/{GAME}/*.jsonl")), ids=lambda p: p.stem)
def test_a_sample_opens_as_it_was_and_is_played_on_from(play, tmp_path, sample):
    write(tmp_path, f"saves/{GAME}.jsonl", sample.read_bytes())
    conversation, reply = play(game=None)
    assert standing(reply) == json.loads(sample.with_name("opens-as.json").read_text())[sample.stem]
    stored = json.loads(sample.read_bytes())["state"]["table"]
    assert kept_of(stored, conversation.state.active.state.model_dump()) == stored
    assert play_on(conversation, reply, 80, random.Random(1))[-1].view.quest["ending"]


def add_samples(home):
    folder = SAMPLES / f"format-{FORMAT}" / GAME
    index = folder / "opens-as.json"
    opens_as = json.loads(index.read_text()) if index.exists() else {}
    shutil.copytree(Path(__file__).with_name("home"), home, dirs_exist_ok=True)
    conversation, _ = start_game(home, "junior", "fighter,wizard", settings=["quest=picnic"])
    for move in MOVES.split("; "):
        reply, phase = say(conversation, move), conversation.state.active.state.phase
        if phase not in opens_as:
            lines = (home / f"saves/{GAME}.jsonl").read_bytes().splitlines(keepends=True)
            write(folder, f"{phase}.jsonl", lines[-1])
            opens_as[phase] = standing(reply)
    index.write_text(json.dumps(opens_as, indent=2, sort_keys=True) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        add_samples(Path(scratch))
