"""A box that runs the first release is upgraded, with its services running."""

import subprocess

import pytest

from tests.box.images import Stick, pack
from tests.box.roots import CLONE, FAMILY, MODEL
from tests.box.table import Table
from tests.support.live import CHECKOUT

RELEASE = "a06ac2b"
OLD_CLONE = "/home/parent/old"
HOUSE_RULES = CHECKOUT / "tests/saves/samples/format-1/house-rules"
GAMES = {"junior": "explore\n", "cards": "", "horrified": ""}  # the last one is resumed
CHECKSUMS = f"cd {FAMILY}; find saves rules grammars -type f | sort | xargs sha256sum"


@pytest.fixture
def old_box(bootable, tmp_path):
    """The box has no network, so what the upgrade would download is put there beforehand."""
    root = bootable.copy(tmp_path / "root")
    root.run("sh", "-c", "mkdir /downloads; mv /opt/raven/releases /opt/raven/models /downloads")
    root.sudo("uninstall", "--purge")
    (root / OLD_CLONE).mkdir()
    sources = subprocess.check_output(["git", "-C", CHECKOUT, "archive", RELEASE])
    subprocess.run(["tar", "-C", root / OLD_CLONE, "-x"], input=sources, check=True)
    root.run(f"{OLD_CLONE}/deploy/install", "--model", MODEL, "--rehearse", "0", SUDO_UID="1000")
    root.run("sh", "-c", "cp -an /downloads/* /opt/raven; rm -r /downloads")

    subprocess.run(["cp", "-rT", HOUSE_RULES, root / "/tmp/house"], check=True)
    root.run("runuser", "-u", "parent", "--", "sh", "-c", f"cp -r /tmp/house/* {FAMILY}")
    for game, lines in GAMES.items():
        root.run("raven", "play", game, "--heroes", "wizard", "--text", typed=lines)
    image = pack(root, tmp_path / "image")
    root.remove()
    with Table(image, tmp_path / "machine") as table:
        yield table.power_on()
    (image / "disk").unlink()


def test_an_upgrade_keeps_the_saves_and_house_rules(old_box, tmp_path):
    table = old_box
    table.greeting()
    table.send("fight")
    game, files = table.game, table.run(CHECKSUMS)
    assert game[-1][0][:3:2] == ("wizard", 20)  # a house rule

    since = len(table.log)
    told = table.run(f"SUDO_UID=1000 {CLONE}/deploy/install --rehearse 0", seconds=600)
    assert "Raven is installed" in told
    assert "sound check" not in table.greeting(since)
    assert (table.game, table.run(CHECKSUMS)) == (game, files)
    assert "junior" in table.run("raven check")
    for name in GAMES:
        table.send(f"play {name}")
        assert (table.display["game"], table.display["heroes"][0]["hero"]) == (name, "wizard")

    stick = Stick(tmp_path / "stick")
    stick.write("Raven/rules/horrified.toml", b"[heroes]\nwizard = { hp = 25 }\n")
    table.plug_in_stick(stick)
    table.hear("found a USB stick", since)
    table.say("take the house rules")
    table.hear("taken one file", since)
    assert table.display["heroes"][0]["max_hp"] == 25
