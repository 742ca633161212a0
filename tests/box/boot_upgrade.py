"""A box that runs the last release is upgraded, with its services running."""

import subprocess

import pytest

from tests.box.images import Stick, pack
from tests.box.roots import CLONE, FAMILY, MODEL
from tests.box.table import Table
from tests.support.live import CHECKOUT

RELEASE = "d2e89b7"
OLD_CLONE = "/home/parent/old"
HOUSE_RULES = CHECKOUT / "tests/saves/samples/format-1/house-rules"
CAMPAIGN = CHECKOUT / f"tests/saves/samples/release-{RELEASE}/campaign-at-the-shop/home/saves"
CHAPTER = "Tea With the Count"  # the one after that shop
GAMES = {"cards": "", "horrified": "fight\n", "junior": "explore\n"}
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
    subprocess.run(["cp", "-rT", CAMPAIGN, root / f"{FAMILY}/saves"], check=True)
    root.run("chown", "-R", "raven-box:", f"{FAMILY}/saves")
    root.run("raven", "play", "junior", "--set", "preset=quest", "--text")  # so it is resumed
    image = pack(root, tmp_path / "image")
    root.remove()
    with Table(image, tmp_path / "machine") as table:
        yield table.power_on()
    (image / "disk").unlink()


def test_an_upgrade_keeps_a_campaign_the_saves_and_house_rules(old_box, tmp_path):
    table = old_box
    table.greeting()
    assert CHAPTER in table.send("next chapter")
    game, files = table.game, table.run(CHECKSUMS)

    since = len(table.log)
    told = table.run(f"SUDO_UID=1000 {CLONE}/deploy/install --rehearse 0", seconds=600)
    assert "Raven is installed" in told
    assert CHAPTER in table.greeting(since)
    assert (table.game, table.run(CHECKSUMS)) == (game, files)
    assert "The Thing in the Bucket" in table.run("raven story quest")
    assert "junior" in table.run("raven check")
    table.send("play cards")
    assert (table.display["game"], table.display["heroes"][0]["hero"]) == ("cards", "wizard")
    table.send("play junior")
    assert table.game == game
    table.send("play horrified")
    assert table.game[-1][0][:3:2] == ("wizard", 20)  # a house rule

    stick = Stick(tmp_path / "stick")
    stick.write("Raven/rules/horrified.toml", b"[heroes]\nwizard = { hp = 25 }\n")
    table.plug_in_stick(stick)
    table.hear("found a USB stick", since)
    table.say("take the house rules")
    table.hear("taken one file", since)
    assert table.display["heroes"][0]["max_hp"] == 25
