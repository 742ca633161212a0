"""What a family has stored must open in every later release. Never edit a sample to pass."""

import json
import random
import shutil
import zlib

import pytest

from assistant.content.overrides import normalize
from assistant.progress.games import GAMES
from assistant.saves import snapshot
from assistant.saves.home import SETTINGS_FORMAT
from assistant.story.memory import all_numbered, beat
from tests.saves.sampler import SAMPLES, missing_phases, standing
from tests.support.homes import play_on, resume, table_of, write
from tests.support.play import say

SAVES = sorted(path for game in GAMES for path in SAMPLES.glob(f"*/{game}/*.jsonl"))
FIRST = SAMPLES / "format-1"


@pytest.mark.parametrize("game", GAMES)
def test_every_waiting_phase_has_a_sample(game):
    assert not missing_phases(game), "run python -m tests.saves.sampler"


def test_each_format_that_raven_writes_has_a_sample_that_states_it():
    newest = SAMPLES / f"format-{snapshot.FORMAT}/home/saves/horrified.jsonl"
    assert json.loads(newest.read_bytes().splitlines()[-1])["format"] == snapshot.FORMAT
    settings = SAMPLES / f"format-{SETTINGS_FORMAT}/home/settings.json"
    assert json.loads(settings.read_text())["format"] == SETTINGS_FORMAT
    files = list(SAMPLES.glob(f"format-{normalize.FORMAT}/house-rules/**/*.toml"))
    assert {file.parent.name for file in files} == {"rules", "heard", "spoken"}
    assert all(file.read_text().startswith(f"format = {normalize.FORMAT}\n") for file in files)


def kept_of(stored, opened):
    """`opened`, without any fields that were added since."""
    if isinstance(stored, dict):
        return {key: kept_of(stored[key], opened[key]) for key in stored if key in opened}
    if isinstance(stored, list):
        return [kept_of(*pair) for pair in zip(stored, opened, strict=True)]
    return opened


def checksums(tale, script):
    """What has been told, as the first release stored it."""
    texts = [beat(*each) for each in script.adventures.get(tale.adventure, {}).items()]
    texts += all_numbered("scene", script.scenes) + all_numbered("question", script.questions)
    wordings = {text.id: text.wording for text in texts}
    return [f"{zlib.crc32(wordings[name].encode()):08x}" for name in tale.told]


@pytest.mark.parametrize("sample", SAVES, ids=lambda path: str(path.relative_to(SAMPLES)))
def test_a_sample_opens_as_it_was_and_is_played_on_from(tmp_path, sample):
    game, phase = sample.parent.name, sample.stem
    write(tmp_path, f"saves/{game}.jsonl", sample.read_bytes())
    conversation, reply = resume(tmp_path)
    assert standing(reply) == json.loads(sample.with_name("opens-as.json").read_text())[phase]
    stored, active = json.loads(sample.read_bytes())["state"], conversation.state.active
    opened = active.save.model_dump() | {"table": active.state.model_dump()}
    if any("." not in name for name in stored["tale"]["told"]):
        opened["tale"]["told"] = checksums(active.save.tale, active.content.script)
    assert kept_of(stored, opened) == stored, "a stored field was dropped or changed"

    if reply.offers:
        assert table_of(say(conversation, reply.offers[0], "undo")) == table_of(reply)
    else:
        reply = say(conversation, "same as last time")
    replies = play_on(conversation, reply, 12, random.Random(1))
    assert len(replies) > 1
    assert table_of(resume(tmp_path)[1]) == table_of(replies[-1])


@pytest.mark.parametrize("folders", [["home", "house-rules"], ["home"]], ids=" and ".join)
def test_a_whole_home_of_format_1(tmp_path, folders):
    for folder in folders:
        shutil.copytree(FIRST / folder, tmp_path, dirs_exist_ok=True)
    stored = json.loads((tmp_path / "settings.json").read_text())
    conversation, reply = resume(tmp_path)
    family = conversation.state.profile
    assert not conversation.state.content.left_out
    assert not (tmp_path / "damaged").exists()
    assert (family.volume, family.speed, family.length, family.stories) == (1, -1, "short", "fewer")
    for heard in ("taught", "questions_spent", "adventures_begun"):
        assert getattr(family, heard) == stored[heard]
    assert standing(reply) == (
        "red paladin to move, roll None, outcome None: red paladin 26, blue paladin 26, troll 20"
    )
    assert reply.view.heroes[0]["name"] == "Zoë"
    assert say(conversation, "holy light", "twelve").view.monsters[0]["hp"] == 8
    assert standing(say(conversation, "undo", "undo")) == standing(reply)
    assert say(conversation, "undo").roll == "1d20"
    assert say(conversation, "bring back the last game").turn == "rogue"
    assert say(conversation, "play junior").turn == "pirate"
    assert say(conversation, "plus plus").view.heroes[0]["treasure"]
