"""A family's quest that is called castle, like the campaign."""

import shutil

from assistant.progress.games import library_in
from tests.saves.sampler import SAMPLES
from tests.support.homes import contents, resume, write
from tests.support.play import say, start_game

RELEASED = SAMPLES / "release-d2e89b7"
QUEST = (RELEASED / "family-castle/home/quests/castle.toml").read_text()


def saved_scenes(home, game):
    return [active.state.scene for active in library_in(home).kept(game)]


def test_playing_it_leaves_the_campaign_as_it_was(tmp_path):
    shutil.copytree(RELEASED / "campaign-mid-fight/home", tmp_path, dirs_exist_ok=True)
    campaign = (tmp_path / "saves/quest-castle.jsonl").read_bytes()
    write(tmp_path, "quests/castle.toml", QUEST)
    conversation, _ = start_game(tmp_path, "junior", "wizard")
    reply = say(conversation, "play the our castle quest", "ask the bat")
    assert reply.view.quest["scene"] == "pocket"
    assert (tmp_path / "saves/quest-castle.jsonl").read_bytes() == campaign


def test_shared_saves_are_told_apart_on_the_shelf_too(tmp_path):
    shutil.copytree(RELEASED / "family-castle/home", tmp_path, dirs_exist_ok=True)
    theirs = (tmp_path / "saves/quest-castle.jsonl").read_bytes()
    campaign = (RELEASED / "campaign-mid-fight/home/saves/quest-castle.jsonl").read_bytes()
    write(tmp_path, "saves/earlier/quest-castle-1.jsonl", campaign)
    write(tmp_path, "saves/earlier/quest-castle-2.jsonl", theirs.splitlines(keepends=True)[0])
    assert saved_scenes(tmp_path, "quest-our_castle") == ["lair", "cellar"]
    assert (tmp_path / "saves/earlier/quest-castle-1.jsonl").read_bytes() == campaign
    assert len(saved_scenes(tmp_path, "quest-castle")) == 1
    moved = contents(tmp_path / "saves")
    assert resume(tmp_path)[1].view.quest["scene"] == "lair"
    assert contents(tmp_path / "saves") == moved


def test_the_save_is_moved_even_while_the_quest_is_broken(tmp_path):
    shutil.copytree(RELEASED / "family-castle/home", tmp_path, dirs_exist_ok=True)
    write(tmp_path, "quests/castle.toml", "[[[")
    library_in(tmp_path)
    assert [path.name for path in (tmp_path / "saves").iterdir()] == ["quest-our_castle.jsonl"]
