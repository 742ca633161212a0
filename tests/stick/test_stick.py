"""A parent's trips with a USB stick, which here is a folder."""

import errno
import io
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from assistant.progress import restore
from assistant.progress.backup import EVERYTHING, Backup
from assistant.saves import files
from assistant.saves.home import Home
from tests.support.homes import contents, resume, table_of, write

SAMPLES = Path(__file__).parents[1] / "saves" / "samples" / "format-1"
TOUGH = "monsters.goblin.hp = 17\n"
QUEST = """
title = "The Lost Kite"
[[chapters]]
title = "Up"
goal = "find the kite"
start = "hill"
[scenes.hill]
say = "The kite is in a tree."
next = "home"
[scenes.hill.choices.climb]
do = "climb the tree"
say = "Up goes {hero}."
[scenes.hill.choices.shake]
do = "shake the tree"
say = "Down it comes."
[scenes.home]
say = "The kite flies again."
end = true
"""


def family_files(home):
    return Backup.of(home).files


def goblin(box):
    return box.conversation.state.content.game.rules.monsters["goblin"].hp


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def test_the_round_trip_onto_a_second_box(box, fresh_box, stick):
    write(box.home, "rules/horrified.toml", TOUGH)
    box.say("louder")
    table = table_of(box.reply)
    assert "Say save to the stick, or no" in box.plug_in()
    assert box.reply.answers == ["save to the stick", "no"]
    assert "saved backup one and one storybook" in box.say("yes")
    assert table_of(box.reply) == table
    assert "<html" in (stick / "Raven/storybooks/horrified.html").read_text()
    assert (stick / "Raven/rules/horrified.toml").read_text() == TOUGH

    assert "bring back the backup" in fresh_box.plug_in()
    assert "saved games of Horrified" in fresh_box.say("bring back the backup")
    assert not (fresh_box.home / "saves").exists(), "nothing is replaced before a yes"
    assert "The backup is in place" in fresh_box.say("yes")
    assert (fresh_box.reply.roll, fresh_box.reply.volume, goblin(fresh_box)) == ("1d20", 1, 17)
    saves = "saves/horrified.jsonl"
    assert family_files(fresh_box.home)[saves] == family_files(box.home)[saves]
    fresh_box.say("undo")
    assert fresh_box.reply.roll == "1d6"


def test_what_a_backup_replaces_can_be_put_back(box, stick):
    box.plug_in()
    box.say("save to the stick", "fifteen")
    write(box.home, "rules/horrified.toml", TOUGH)
    later = family_files(box.home)["saves/horrified.jsonl"]
    box.say("bring back the backup", "no")
    assert family_files(box.home)["saves/horrified.jsonl"] == later
    box.say("bring back the backup", "yes")
    assert not (box.home / "rules/horrified.toml").exists()
    assert "backup two" in box.say("save to the stick")
    kept = Backup.unzip((stick / "Raven/replaced/backup-1.zip").read_bytes())
    assert kept.files["saves/horrified.jsonl"] == later
    assert "The old files are back" in box.say("put the old files back", "yes")
    assert (family_files(box.home)["saves/horrified.jsonl"], goblin(box)) == (later, 17)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Raven/rules/horrified.toml", TOUGH.encode()),
        ("RAVEN/Rules/Horrified.toml.txt", TOUGH.replace("\n", "\r\n").encode("utf-8-sig")),
    ],
)
def test_house_rules_are_taken_and_can_be_removed(box, stick, name, content):
    write(box.home, "rules/horrified.toml", "monsters.goblin.hp = 3\n")
    file = write(stick, name, content)
    for litter in ("._horrified.toml", ".DS_Store", "Thumbs.db"):
        write(file.parent, litter, b"\0")
    roll = box.reply.roll
    assert "take the house rules" in box.plug_in()
    said = box.say("take the house rules")
    assert "I've taken one file" in said
    assert "problem" not in said
    assert (goblin(box), box.reply.roll) == (17, roll)
    assert "no new house rules" in box.say("take the house rules")

    file.rename(f"{file}.off")
    assert "I've removed one file" in box.say("take the house rules")
    assert goblin(box) not in (3, 17)
    box.say("put the old files back", "yes")
    assert goblin(box) == 17


def test_a_stick_passes_over_words_litter_and_names_guessed_letters(fresh_box, stick):
    write(stick, "Raven/quests/kite.toml", QUEST.replace("The kite", "Łucja").encode("cp1250"))
    write(stick, "Raven/quests/~$kite.toml", b"\x06Parent\0\0")
    fresh_box.plug_in()
    said = fresh_box.say("take the quests")
    assert "say play the kite quest" in said
    assert "Save it again as UTF-8" in said


def test_a_quest_from_a_stick_can_be_played_at_once(fresh_box, stick):
    write(stick, "Raven/quests/Lost kite.toml", QUEST)
    fresh_box.plug_in()
    assert "say play the lost kite quest" in fresh_box.say("take the quests")
    fresh_box.say("play the lost kite quest", "wizard", "that's everyone")
    assert fresh_box.conversation.state.content.id == "quest-lost_kite"


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("rules/horrified.toml", "monsters.goblin.hp = 0", "use at least 1"),
        ("rules/horrified.toml", "monsters.goblin.hp = ", "line 1"),
        ("quests/kite.toml", QUEST.replace('next = "home"', 'next = "hom"'), "hill"),
        ("horrified.toml", TOUGH, "move it into the rules"),
        ("rules/junior.toml", "#" * 300_000, "larger than"),
    ],
)
def test_a_file_with_a_fault_is_named_and_nothing_is_taken(box, stick, name, content, said):
    write(stick, f"Raven/{name}", content)
    write(stick, "Raven/rules/cards.toml", "")
    box.plug_in()
    before = contents(box.home)
    answer = box.say("take the house rules")
    assert ("I've changed nothing" in answer, box.reply.ok) == (True, False)
    assert name in answer
    assert said in answer
    assert said in (stick / "Raven/Problems.txt").read_text("utf-8-sig")
    assert contents(box.home).keys() == before.keys()


def test_a_word_processors_file_is_named_and_the_rest_are_taken(box, stick):
    write(stick, "Raven/quests/kite.docx", b"PK")
    write(stick, "Raven/rules/horrified.toml", TOUGH)
    write(box.home, "rules/cards.toml", "an old mistake")
    box.plug_in()
    assert "kite.docx: only .toml files are read" in box.say("take the house rules")
    assert goblin(box) == 17


@pytest.mark.parametrize("link", ["Raven", "Raven/rules", "Raven/rules/horrified.toml"])
def test_no_link_is_followed_in(box, stick, tmp_path, link):
    outside = write(tmp_path, "outside/Raven/rules/horrified.toml", TOUGH).parents[2]
    (stick / link).parent.mkdir(parents=True)
    (stick / link).symlink_to(outside / link)
    box.plug_in()
    box.say("take the house rules")
    assert not box.reply.ok
    assert not (box.home / "rules").exists()


@pytest.mark.parametrize(
    "link", ["Raven", "Raven/backups", "Raven/backups/.draft", "Raven/storybooks/horrified.html"]
)
def test_no_link_is_followed_out(box, stick, tmp_path, link):
    outside = write(tmp_path, "outside/file", "mine")
    (stick / link).parent.mkdir(parents=True)
    (stick / link).symlink_to(outside if "." in link else outside.parent)
    box.plug_in()
    assert ("is not a real folder" in box.say("save to the stick")) == ("." not in link)
    assert contents(outside.parent) == {"file": b"mine"}


def test_a_pipe_is_not_waited_for(box, stick):
    (stick / "Raven/rules").mkdir(parents=True)
    os.mkfifo(stick / "Raven/rules/junior.toml")
    box.plug_in()
    assert "not a file" in box.say("take the house rules")


def test_a_backup_gives_only_the_familys_files(fresh_box, stick, tmp_path):
    strays = ["../stray", "saves/../../stray", f"{tmp_path}/stray", "devices.json", "cache/a.clip"]
    manifest = {"backup.json": '{"format": 1, "parts": ["saves", "house_files"]}'}
    members = manifest | dict.fromkeys(strays, "x") | {"rules/horrified.toml": TOUGH}
    write(stick, "Raven/backups/backup-1.zip", zipped(members))
    fresh_box.plug_in()
    fresh_box.say("bring back the backup", "yes")
    assert not list(tmp_path.rglob("stray"))
    assert {path.name for path in fresh_box.home.iterdir()} == {"rules", "replaced"}


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda whole: whole[: len(whole) // 2], "is damaged"),
        (lambda whole: whole[:200] + b"\0\0\0\0" + whole[204:], "is damaged"),
        (lambda _: zipped({"holiday.jpg": ""}), "is damaged"),
        (lambda _: zipped({"backup.json": '{"format": 2}'}), "is from a newer Raven"),
        (lambda _: Backup(EVERYTHING, {"settings.json": b'{"format": 9}'}).zipped(), "is from a n"),
        (lambda _: zipped({str(n): "" for n in range(2001)}), "is too large"),
    ],
)
def test_a_bad_backup_is_named_and_the_one_before_is_offered(box, stick, spoil, said):
    box.plug_in()
    box.say("save to the stick", "save to the stick")
    newest = stick / "Raven/backups/backup-2.zip"
    newest.write_bytes(spoil(newest.read_bytes()))
    answer = box.say("bring back the backup")
    assert f"Backup two {said}" in answer
    assert "Backup one has saved games" in answer


@pytest.mark.parametrize(
    ("fault", "said"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "is locked"), (errno.EIO, "was pulled out")],
)
def test_a_stick_that_fails_loses_nothing(box, stick, monkeypatch, fault, said):
    box.plug_in()
    box.say("save to the stick")
    before = contents(stick)

    def fail(descriptor):
        if str(Path(f"/proc/self/fd/{descriptor}").readlink()).startswith(str(stick)):
            raise OSError(fault, os.strerror(fault))

    monkeypatch.setattr(os, "fsync", fail)
    assert said in box.say("save to the stick")
    assert contents(stick) == before
    box.say("fifteen")
    assert box.reply.ok


def test_a_stick_that_is_gone_or_cannot_be_read(box, stick):
    assert "can't find a USB stick" in box.say("use the stick")
    box.plug_in()
    stick.rmdir()
    assert "pulled out" in box.say("save to the stick")
    assert not stick.exists()
    stick.touch()
    assert "formatted as" in box.say("use the stick")


def test_the_question_can_be_ignored_and_the_games_own_comes_back(box):
    box.plug_in()
    box.say("fifteen")
    assert (box.reply.ok, box.reply.answers) == (True, [])
    box.say("flee")
    box.plug_in()
    assert "leave the stick alone" in box.conversation.quiet().say
    box.say("yes")
    assert box.reply.outcome == "fled"


@pytest.mark.parametrize("writes", range(6))
def test_a_pulled_plug_in_a_restore_leaves_the_old_files_or_the_new(box, monkeypatch, writes):
    write(box.home, "rules/cards.toml", "")
    old, new = family_files(box.home), Backup.of(SAMPLES / "home")
    replace_file, left = files.replace_file, iter(range(writes))

    def until_the_plug_is_pulled(*arguments):
        if next(left, None) is None:
            raise SystemExit
        replace_file(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(files, "replace_file", until_the_plug_is_pulled)
        with pytest.raises(SystemExit):
            restore.restore(Home(box.home), new)
    restore.finish_restoring(box.home)
    shelved = {"saves/earlier/horrified-2.jsonl": old["saves/horrified.jsonl"]}
    assert family_files(box.home) == (old if writes < 2 else new.files | shelved)


def test_a_full_card_leaves_the_old_files(box, stick, monkeypatch):
    write(stick, "Raven/backups/backup-1.zip", Backup.of(SAMPLES / "home").zipped())
    box.plug_in()
    box.say("bring back the backup")
    old, replace_file = family_files(box.home), files.replace_file

    def with_no_room_for_junior(path, content):
        if path.name == "junior.jsonl":
            raise OSError(errno.ENOSPC, "No space")
        replace_file(path, content)

    monkeypatch.setattr(files, "replace_file", with_no_room_for_junior)
    assert "memory card is full" in box.say("yes")
    restore.finish_restoring(box.home)
    assert family_files(box.home)["saves/horrified.jsonl"] == old["saves/horrified.jsonl"]
    assert family_files(box.home).keys() == old.keys()


def test_the_sample_backup_opens_whole(fresh_box, stick, tmp_path):
    write(stick, "Raven/backups/backup-1.zip", (SAMPLES / "box/backup-1.zip").read_bytes())
    fresh_box.plug_in()
    fresh_box.say("bring back the backup", "yes")
    original = shutil.copytree(SAMPLES / "home", tmp_path / "original")
    assert table_of(fresh_box.reply) == table_of(resume(original)[1])
    assert Backup.of(fresh_box.home, ("house_files",)) == Backup.of(original, ("house_files",))
