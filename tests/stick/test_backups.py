"""Bringing back a backup, and changing your mind, never loses a game."""

import errno
import json
import shutil
import subprocess

import pytest

from assistant.progress import restore
from assistant.progress.backup import EVERYTHING, Backup
from assistant.progress.games import library_in
from assistant.saves import files
from assistant.saves.home import Home
from tests.saves.sampler import SAMPLES
from tests.stick.conftest import Box
from tests.stick.test_stick import QUEST, TOUGH, family_files, goblin
from tests.support.homes import table_of, write
from tests.support.play import RAVEN, ROOT

RESTORE = ("bring back the backup", "yes")
PUT_BACK = ("put the old files back", "yes")
DUEL = "saves/horrified.jsonl"
EMPTY = Backup(EVERYTHING, {"settings.json": b"{}"})


def sample(name):
    return SAMPLES / "release-d2e89b7" / f"campaign-{name}" / "home"


def put_on(stick, *backups):
    for number, backup in enumerate(backups, 1):
        write(stick, f"Raven/backups/backup-{number}.zip", backup.zipped())


def cut(backup):
    return Backup(backup.parts, backup.files | {DUEL: backup.files[DUEL][:-40]})


def chapters_kept(home, game="quest-castle"):
    return [each.milestones for each in library_in(home).kept(game)]


@pytest.fixture
def done(tmp_path, stick):
    """The campaign is finished."""
    return Box(shutil.copytree(sample("finished"), tmp_path / "done"), stick, new=False)


@pytest.mark.parametrize("spoil", [lambda whole: whole, cut], ids=["whole", "cut"])
def test_restoring_twice_leaves_one_undo_point(box, stick, spoil):
    put_on(stick, spoil(Backup.of(box.home)))
    box.say("fifteen")
    write(box.home, "rules/horrified.toml", TOUGH)
    table, later = table_of(box.reply), family_files(box.home)[DUEL]
    box.plug_in()
    box.say(*RESTORE, "status", *RESTORE)
    assert len(restore.replaced(Home(box.home))) == 1
    assert "The old files are back" in box.say(*PUT_BACK)
    assert (family_files(box.home)[DUEL], goblin(box)) == (later, 17)
    assert box.reply.roll == table["roll"]


def test_an_undo_point_that_would_change_nothing_is_passed_over(box):
    """A pulled plug can leave one, and so could an earlier release."""
    write(box.home, "replaced/backup-1.zip", Backup.of(box.home).zipped())
    assert "haven't replaced any" in box.say("put the old files back")
    older = family_files(box.home)[DUEL]
    box.say("fifteen")
    write(box.home, "replaced/backup-2.zip", Backup.of(box.home).zipped())
    box.say(*PUT_BACK)
    assert family_files(box.home)[DUEL] == older


def test_a_restore_that_fails_is_no_undo_point(box, monkeypatch):
    replace_file = files.replace_file

    def with_no_room(path, content):
        if path.name == "quest-castle.jsonl":
            raise OSError(errno.ENOSPC, "No space")
        replace_file(path, content)

    before = family_files(box.home)
    monkeypatch.setattr(files, "replace_file", with_no_room)
    with pytest.raises(OSError, match="No space"):
        restore.restore(Home(box.home), Backup.of(sample("finished")))
    assert (family_files(box.home), restore.replaced(Home(box.home))) == (before, [])


def test_the_question_names_both_sides_and_the_newer_campaign_can_be_brought_back(done, stick):
    put_on(stick, Backup.of(sample("mid-roll")))
    finished = table_of(done.reply)
    done.plug_in()
    asked = done.say("bring back the backup")
    assert "I have the finished quest, with" in asked
    assert "You would get chapter " in asked
    assert "lose" not in asked
    done.say("yes")
    assert table_of(done.reply) != finished
    done.say("bring back the last game")
    assert table_of(done.reply) == finished


def test_a_quest_is_named_by_its_chapter_from_any_game(box, stick):
    put_on(stick, Backup.of(sample("mid-roll")))
    box.plug_in()
    asked = box.say("bring back the backup")
    assert "you would get chapter " in asked
    assert "In Horrified, I have a game with the fighter, after two moves." in asked


def test_a_campaign_that_the_backup_lacks_can_be_brought_back(done, box, stick):
    put_on(stick, Backup.of(box.home))
    finished = table_of(done.reply)
    done.plug_in()
    done.say(*RESTORE, "play junior", "quest", "bring back the last game")
    assert table_of(done.reply) == finished


def test_going_to_and_fro_neither_loses_nor_copies_a_campaign(done):
    [whole], [part] = chapters_kept(done.home), chapters_kept(sample("mid-roll"))
    home = Home(done.home)
    for _ in range(2):
        restore.restore(home, Backup.of(sample("mid-roll")))
        assert chapters_kept(done.home) == [part, whole]
        restore.restore(home, restore.to_put_back(home))
        assert chapters_kept(done.home) == [whole, part]


def test_a_chapter_that_the_backup_has_undone_is_kept(done, stick):
    before = Backup.of(done.home)
    [whole] = chapters_kept(done.home)
    done.say("undo")
    after = restore.restored(before, Backup.of(done.home))
    after.unpack(stick)
    assert chapters_kept(stick) == [whole - 1, whole]


def test_the_shelf_goes_on_the_stick_as_a_backup_and_as_storybooks(done, fresh_box, stick):
    finished = table_of(done.reply)
    done.plug_in()
    done.say("save to the stick")
    book = (stick / "Raven/storybooks/quest-castle.html").read_text()
    shutil.rmtree(stick / "Raven")
    done.say("same as last time", "yes")
    assert "two storybooks" in done.say("save to the stick")
    assert (stick / "Raven/storybooks/quest-castle-1.html").read_text() == book
    fresh_box.plug_in()
    assert "you would get the finished quest" in fresh_box.say("bring back the backup")
    fresh_box.say("yes", "bring back the last game")
    assert table_of(fresh_box.reply) == finished


@pytest.mark.parametrize("asking", ["bring back the backup", "take the house rules"])
def test_removing_a_quest_with_a_finished_chapter_is_asked_about_by_name(box, stick, asking):
    put_on(stick, Backup.of(box.home))
    quest = write(box.home, "quests/kite.toml", QUEST)
    box = Box(box.home, stick, new=False)
    box.say("play junior", "play the kite quest", "wizard", "that's everyone", "climb the tree")
    assert chapters_kept(box.home, "quest-kite") == [1]
    write(stick, "Raven/quests/kite.toml.off", "")
    box.plug_in()
    asked = box.say(asking)
    assert "The Lost Kite would be changed or removed" in asked
    assert "lose chapters from the finished quest, with the wizard" in asked
    box.say("no")
    assert quest.exists()
    box.say(asking, "yes")
    assert not quest.exists()
    box.say(*PUT_BACK)
    assert chapters_kept(box.home, "quest-kite") == [1]


def test_a_new_boxs_empty_backups_do_not_hide_the_real_one(box, fresh_box, stick):
    put_on(stick, Backup.of(box.home))
    fresh_box.plug_in()
    fresh_box.say(*["save to the stick"] * 4, "play cards", "wizard", "that's everyone")
    asked = fresh_box.say("save to the stick", "bring back the backup")
    assert "Backup six has no saved games" in asked
    assert "Backup one has saved games of Horrified" in asked
    fresh_box.say("yes")
    assert table_of(fresh_box.reply) == table_of(box.reply)


def test_every_backup_can_be_chosen_aloud_and_a_damaged_one_comes_last(box, fresh_box, stick):
    first = Backup.of(box.home)
    box.say("fifteen")
    second = Backup.of(box.home)
    put_on(stick, first, EMPTY, second, cut(second))
    fresh_box.plug_in()
    asked = fresh_box.say("bring back the backup")
    assert "Backup four has a damaged game" in asked
    assert "Backup three has saved games" in asked
    assert fresh_box.reply.answers == ["yes", "no", "another backup"]
    assert "Backup one has saved games" in fresh_box.say("an older backup")
    assert "Backup four is partly damaged" in fresh_box.say("no", "another backup")
    assert "no other backup" in fresh_box.say("another backup")
    assert not (fresh_box.home / "saves").exists()
    fresh_box.say("bring back the backup", "another backup", "yes")
    assert family_files(fresh_box.home)[DUEL] == first.files[DUEL]


def test_a_stick_with_only_empty_backups_replaces_nothing(box, stick):
    put_on(stick, EMPTY)
    box.plug_in()
    assert "has no saved games" in box.say("bring back the backup")
    assert (box.reply.ok, box.reply.answers) == (False, [])


def test_json_has_a_line_for_each_question_and_result(box, tmp_path):
    (tmp_path / "sticks/one").mkdir(parents=True)
    flags = ["--text", "--json", "--home", box.home, "--sticks", tmp_path / "sticks"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with subprocess.Popen([*RAVEN, "play", *flags], **pipes) as raven:
        found = next(line for line in map(json.loads, raven.stdout) if line["answers"])
        raven.stdin.write("save to the stick\nbring back the backup\nyes\n")
        raven.stdin.close()
        lines = list(map(json.loads, raven.stdout))
    assert (found["heard"], found["answers"]) == (None, ["save to the stick", "no"])
    assert [bool(line["heard"]) for line in lines] == [True, False] * 3
    saved, asked, restored = lines[1::2]
    assert "saved backup one" in saved["say"]
    assert asked["answers"] == ["yes", "no"]
    assert "The backup is in place" in restored["say"]
