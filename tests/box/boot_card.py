"""From a card that only the Imager and `deploy/make-card` have written, to the sound check."""

import re
import subprocess
import sys

import pytest

from deploy.card.build import HOOK, PACK, messages
from tests.box.blank_box import blank_image, blank_root, written_card
from tests.box.mirror import Mirror
from tests.box.table import Table
from tests.support.live import CHECKOUT, similarity
from tests.support.players import model_folder

PATIENCE = 3600  # seconds; these boots keep the host's time
NOTE = "Raven-note.txt"
IMAGERS = "hostname; id -un 1000; ls /run/imager-bootcmd /var/lib/imager-runcmd | wc -l"
AS_THE_IMAGER_SET = ["kitchen", "parent", "2"]


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    with Mirror(blank_root(), tmp_path_factory.mktemp("mirror")) as mirror:
        yield mirror


@pytest.fixture(scope="module")
def blank(mirror, tmp_path_factory):
    folder = blank_image(mirror, tmp_path_factory.mktemp("blank"))
    yield folder
    (folder / "disk").unlink()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    flags = ["--no-screen", "--rehearse", "0", "--model", model_folder()]
    subprocess.run([sys.executable, CHECKOUT / "deploy/card/build.py", folder, *flags], check=True)
    return folder


def logs(box, pattern):
    found = box.wait_for_log(rf"{pattern}|raven-card.service: Failed", seconds=PATIENCE)
    assert re.match(pattern, found[0]), box.log[-3000:]


def says(box, name):
    """Waits for the message, and for it to have come out of the speaker."""
    spoken = messages()[name].spoken
    logs(box, re.escape(f"Saying: {spoken}"))
    heard = hears(box, box.sound_length)
    assert similarity(heard, spoken) > 0.7, heard


def hears(box, start):
    """Returns what the speaker played, once the message that has been begun is over."""
    over = "while pgrep -f 'card/sa[y]|apla[y]' >/dev/null; do sleep 1; done"
    box.run(over, seconds=PATIENCE)
    print(heard := box.spoken_since(start))
    return heard


def test_trixie_installs_itself_despite_no_network_and_a_pulled_plug(
    blank, mirror, files, tmp_path
):
    card = written_card(tmp_path / "card", files)
    card.write(HOOK, card.read(HOOK).replace(b"\n", b"\r\n"))  # as Windows may save it
    card.write(f"._{PACK}", b"\0\5\26\7")  # as macOS leaves beside it
    with Table(blank, tmp_path / "box") as box:
        box.power_on(card=card)
        says(box, "offline")
        assert b"can't reach the internet" in card.read(NOTE)
        box.pull_plug()

        box.power_on(card=card, network=mirror.network)
        logs(box, "(?s:Unpacking .*?){8}")
        unfinished = box.run("pkill -STOP -x dpkg; ls /var/lib/dpkg/updates", seconds=PATIENCE)
        assert unfinished
        box.pull_plug()

        box.power_on(card=card, network=mirror.network)
        says(box, "resuming")
        says(box, "ready")
        logs(box, r"raven\[\d+\]: .*Let's check the sound")
        logs(box, "raven-card.service: Deactivated successfully")
        assert b"Raven is installed" in card.read(NOTE)
        assert "The Piper voice is ready" in box.log

        def run(script):
            return box.run(script, seconds=PATIENCE)

        assert run("loginctl list-sessions --no-legend; dpkg --audit") == ""
        assert run("ss -Hltun | awk '{ print $5 }'") == "127.0.0.1:8765"
        assert run(IMAGERS).split() == AS_THE_IMAGER_SET
        assert run("stat -c %U /var/lib/raven/rules") == "parent"
        listeners = "$(systemctl show -P MainPID raven) $(pgrep -f 'device_proces[s].* input')"
        locked = run(f"for p in {listeners}; do awk '/VmLck/ {{ print $2 }}' /proc/$p/status; done")
        assert [int(kilobytes) > 0 for kilobytes in locked.split()] == [True, True]


def test_trixie_speaks_of_a_damaged_file_and_a_full_card(blank, files, tmp_path):
    card = written_card(tmp_path / "card", files)
    card.write(PACK, (files / PACK).read_bytes()[:100_000])
    with Table(blank, tmp_path / "box") as box:
        box.power_on(card=card)
        logs(box, "Cloud-init v.* running 'init' ")  # in the middle of its first run
        box.pull_plug()

        box.power_on(card=card)
        ended = box.wait_for_log(r"raven-card.service: Failed|failed stage", seconds=PATIENCE)
        assert "raven-card" in ended[0], "cloud-init did not get over the pulled plug"
        assert similarity(hears(box, 0), messages()["damaged"].spoken) > 0.7
        assert b"missing or damaged" in card.read(NOTE)
        box.wait_for_log("Reached target cloud-init.target", seconds=PATIENCE)
        unguarded = "while ls /etc/systemd/system/cloud-init-local*/* &>/dev/null; do sleep 1; done"
        assert box.run(f"{unguarded}; {IMAGERS}", seconds=300).split() == AS_THE_IMAGER_SET
        fill = "fallocate -l $(df -B1 --output=avail / | tail -n 1) /film.mp4"
        box.run(f"{fill}; umount /boot/firmware; sync", seconds=PATIENCE)
        box.pull_plug()

        card.write(PACK, (files / PACK).read_bytes())
        box.power_on(card=card)
        says(box, "full")
        assert b"too full" in card.read(NOTE)
