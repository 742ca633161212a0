"""deploy/box/stick with the real service. The disk's tools are stand-ins that note each call.

tests/box/boot_storage.py has the real ones.
"""

import errno
import getpass
import os
import shutil
import subprocess

import pytest

from assistant.stick.folder import StickFolder
from tests.box.units import BOX
from tests.support.homes import write
from tests.support.pulse import eventually

PARTS = "900 vfat /dev/sdz1 0xef\n800 vfat /dev/sdz2 c12a7328-f81f-11d2-ba4b-00a0c93ec93b\n"
PARTS += "700 vfat /dev/sdz3 0xc\n600 exfat /dev/sdz4 0x7\n"
LOOKED = ["blockdev --setro /dev/sdz3", "fsck.vfat -n /dev/sdz3"]
UNLOCKED = [*LOOKED, "blockdev --setrw /dev/sdz3"]


@pytest.fixture
def plug_in(box, tmp_path):
    """Runs the script as udev would. Returns a function that gives the calls made on the disk."""
    folder, calls = shutil.copytree(BOX, tmp_path / "box"), tmp_path / "calls"
    with (folder / "places.sh").open("a") as places:
        places.write(f"STICKS={tmp_path}/sticks\nACCOUNT={getpass.getuser()}\n")
    box.stick, scripts = tmp_path / "sticks/sdz-1", []

    def start(*, damaged):
        tools = {
            "udevadm": "",
            "systemctl": "",
            "systemd-escape": "",
            "systemd-mount": 'mkdir "${@: -1}"',
            "lsblk": f'[[ $* == *MOUNTPOINT* ]] || printf "{PARTS}"',
            "blockdev": f'echo blockdev "$@" >>{calls}',
            "fsck.vfat": f'echo fsck.vfat "$@" >>{calls}; [ $1 = -p ] || exit {int(damaged)}',
        }
        for name, body in tools.items():
            write(tmp_path, f"tools/{name}", f"#!/bin/bash\n{body}".encode()).chmod(0o755)
        settings = {"PATH": f"{tmp_path}/tools:{os.environ['PATH']}", "INVOCATION_ID": "1"}
        scripts.append(subprocess.Popen([folder / "stick", "add", "sdz"], env=settings))
        eventually(box.stick.exists, "the stick")
        box.plug_in()
        return lambda: calls.read_text().splitlines()

    yield start
    for script in scripts:
        script.kill()
        script.wait()


def test_a_stick_is_read_only_until_the_family_asks_to_save(box, plug_in):
    calls = plug_in(damaged=False)
    box.say("no", "bring back the backup", "take the house rules")
    assert calls() == LOOKED
    assert "saved backup two" in box.say("save to the stick", "save to the stick")
    assert calls() == UNLOCKED


def test_a_damaged_stick_is_repaired_only_after_a_question_about_it(box, plug_in):
    calls = plug_in(damaged=True)
    assert "Shall I repair it?" in box.say("save to the stick")
    box.say("no")
    assert (calls(), list(box.stick.iterdir())) == (LOOKED, [])
    assert "saved backup one" in box.say("save to the stick", "yes")
    assert calls() == [*UNLOCKED, "fsck.vfat -p /dev/sdz3"]


@pytest.mark.parametrize(
    ("sentences", "ending"),
    [(["yes"], "Shall I save"), (["no", "bring back the backup", "yes"], "no backup")],
)
def test_a_stick_too_damaged_to_read_is_offered_a_repair(
    box, plug_in, monkeypatch, sentences, ending
):
    entries = StickFolder.entries

    def unreadable_until_repaired(stick, *folder):
        if stick.needs_repair:
            raise OSError(errno.EIO, "Input/output error")
        return entries(stick, *folder)

    monkeypatch.setattr(StickFolder, "entries", unreadable_until_repaired)
    calls = plug_in(damaged=True)
    assert calls() == LOOKED
    assert ending in box.say(*sentences)
    assert calls() == [*UNLOCKED, "fsck.vfat -p /dev/sdz3"]
