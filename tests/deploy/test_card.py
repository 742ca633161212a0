"""The card's own scripts, from its two files, with stand-ins for the system and the installer.

`tests/box/boot_card.py` runs them under cloud-init, with no stand-ins.
"""

import io
import os
import re
import subprocess
import sys
import tarfile
import zipfile

import pytest
import soundfile

from assistant.errors import UserError
from deploy.card import build
from tests.support.live import CHECKOUT, similarity, transcribe

# Each fails for as many calls as its file of faults has lines.
TOOL = """#!/bin/sh
name=${0##*/}
echo "$name $*" >>"$RAVEN_ROOT/calls"
if [ -s "$RAVEN_ROOT/$name.faults" ]; then sed -i 1d "$RAVEN_ROOT/$name.faults"; exit 1; fi
"""
TOOLS = {
    **dict.fromkeys(["apt-get", "systemd-run", "udevadm", "sleep", "sync", "python3"], TOOL),
    "systemctl": '#!/bin/sh\n[ -e "$RAVEN_ROOT/enabled" ]',
    "df": '#!/bin/sh\ncat "$RAVEN_ROOT/room"',
    # Card 0 is a Pi's HDMI socket. Each sound file holds only its own name.
    "aplay": """#!/bin/sh
case $* in
--list-devices) printf 'card 0: vc4hdmi\\ncard 2: USB\\ncard 2: USB\\n' ;;
*plughw:0*) exit 1 ;;
*) echo "$(cat "$4")" >>"$RAVEN_ROOT/heard on $3" ;;
esac""",
}
INSTALLER = f'echo "what pip said"\n{TOOL}\nbash "$RAVEN_ANNOUNCE" ready'
INSTALL = CHECKOUT / "deploy/install"
SOUNDS = {name: name.encode() for name in build.messages()}


@pytest.fixture(scope="module")
def packed():
    files = {f"spoken/{name}.wav": sound for name, sound in SOUNDS.items()}
    files |= {"flags.txt": b"--no-screen\n", "deploy/install": INSTALLER.encode()}
    return build.pack(files)


class Pi:
    def __init__(self, root, packed):
        self.root, self.card = root, root / "boot/firmware"
        for folder in ("boot/firmware", "bin", "run/cloud-init"):
            (root / folder).mkdir(parents=True)
        for name, script in TOOLS.items():
            (root / "bin" / name).write_text(script)
            (root / "bin" / name).chmod(0o755)
        (root / "run/cloud-init/result.json").touch()
        (root / "room").write_text("9000")
        (self.card / build.PACK).write_bytes(packed)
        (self.card / build.HOOK).write_bytes(build.hook(SOUNDS["damaged"]))

    def fail(self, tool, times):
        (self.root / f"{tool}.faults").write_text("\n" * times)

    def boot(self, *, cut_early=False):
        """Returns the names of the messages that were played."""
        for name in ("calls", "heard on plughw:2", "heard on sysdefault:CARD=0"):
            (self.root / name).write_text("")
        self._run("bash", self.card / build.HOOK)
        for service in [] if cut_early else self.calls("systemd-run"):
            assert "--no-block" in service
            self._run(*service[service.index(" bash ") :].split())
        heard = (self.root / "heard on plughw:2").read_text()
        assert heard == (self.root / "heard on sysdefault:CARD=0").read_text()
        return heard.split()

    def _run(self, *command):
        places = {"RAVEN_ROOT": str(self.root), "RUNTIME_DIRECTORY": str(self.root / "run")}
        path = {"PATH": f"{self.root / 'bin'}:{os.environ['PATH']}"}
        subprocess.run(command, env=places | path, timeout=300)

    def calls(self, tool):
        lines = (self.root / "calls").read_text().splitlines()
        return [line.removeprefix(f"{tool} ") for line in lines if line.startswith(f"{tool} ")]

    @property
    def note(self):
        return (self.card / "Raven-note.txt").read_text()


@pytest.fixture
def pi(tmp_path, packed):
    return Pi(tmp_path, packed)


def test_it_installs_once_and_changes_none_of_the_imagers_files(pi):
    (pi.card / "user-data").write_text("the Imager's")
    assert pi.boot() == ["hello", "ready"]
    assert pi.calls("install") == ["--no-screen --every-model"]
    assert "Raven is installed" in pi.note
    assert (pi.card / "user-data").read_text() == "the Imager's"
    (pi.card / build.PACK).unlink()
    assert (pi.boot(), pi.calls("systemd-run")) == ([], [])


def test_cloud_init_starts_afresh_only_until_its_first_run_has_ended(pi):
    def orders():
        return [file.read_text() for file in pi.root.glob("etc/systemd/system/cloud-init*/*")]

    (pi.card / build.PACK).unlink()
    pi.boot(cut_early=True)
    assert orders() == ["[Service]\nExecStartPre=-cloud-init clean\n"]
    assert (pi.boot(), orders()) == (["damaged"], [])
    (ended := pi.root / "var/lib/cloud/instance/sem/config_scripts_user").parent.mkdir(parents=True)
    ended.touch()
    pi.boot(cut_early=True)
    assert orders() == []


@pytest.mark.parametrize(("looks", "tellings"), [(2, 0), (3, 1), (70, 3)])
def test_it_waits_for_the_internet_and_says_so_three_times_at_most(pi, looks, tellings):
    pi.fail("apt-get", looks)
    assert pi.boot() == ["hello", *["offline"] * tellings, "ready"]


def test_a_full_card_is_named_and_the_next_boot_carries_on(pi):
    (pi.root / "room").write_text("100")
    assert (pi.boot(), pi.calls("install")) == (["hello", "full"], [])
    assert "too full" in pi.note
    (pi.root / "room").write_text("9000")
    assert pi.boot() == ["resuming", "ready"]


def test_a_failed_install_leaves_its_last_lines_and_the_next_boot_starts_apt_afresh(pi):
    pi.fail("install", 3)
    assert pi.boot() == ["hello", "failed"]
    assert ["--every-model" in flags for flags in pi.calls("install")] == [True, True, False]
    assert "what pip said" in pi.note
    (torn := pi.root / "var/lib/apt/lists/Packages").parent.mkdir(parents=True)
    torn.touch()
    assert pi.boot() == ["resuming", "ready"]
    assert not torn.exists()


def test_a_network_that_drops_in_mid_install_costs_no_try(pi):
    drops = 'echo >"$RAVEN_ROOT/apt-get.faults"'
    (pi.card / build.PACK).write_bytes(
        with_installer((pi.card / build.PACK).read_bytes(), f"{drops}\n{INSTALLER}")
    )
    pi.fail("install", 4)
    assert pi.boot() == ["hello", "ready"]
    assert pi.calls("install") == ["--no-screen --every-model"] * 5


def with_installer(packed, script):
    added = io.BytesIO()
    with tarfile.open(fileobj=io.BytesIO(packed)) as old, tarfile.open("", "w:gz", added) as new:
        for entry in old:
            if entry.name.startswith(("deploy/card/", "deploy/box/", "spoken/", "flags")):
                new.addfile(entry, old.extractfile(entry))
        (entry := tarfile.TarInfo("deploy/install")).size = len(script)
        new.addfile(entry, io.BytesIO(script.encode()))
    return added.getvalue()


@pytest.mark.parametrize("kept", [None, 0, 100_000, -4])
def test_a_missing_or_cut_file_is_named_until_it_is_copied_again(pi, packed, kept):
    (pi.card / build.PACK).unlink()
    if kept is not None:
        (pi.card / build.PACK).write_bytes(packed[:kept])
    assert pi.boot() == ["damaged"]
    assert "Copy raven.pack" in pi.note
    (pi.card / "raven (1).pack").write_bytes(packed)
    assert pi.boot() == ["hello", "ready"]


def test_a_raven_that_is_there_already_is_left_alone(pi):
    (pi.root / "enabled").touch()
    assert (pi.boot(), pi.calls("install")) == ([], [])
    (pi.root / "enabled").unlink()  # as by deploy/uninstall
    assert (pi.boot(), pi.calls("install")) == ([], [])


def test_it_speaks_though_the_note_cannot_be_written(pi):
    (pi.card / "Raven-note.txt").mkdir()
    assert pi.boot() == ["hello", "ready"]


def test_every_step_that_the_installer_announces_has_a_message():
    steps = re.findall(r"(?:^ +announce |ending=)(\w+)", INSTALL.read_text(), re.MULTILINE)
    assert len(steps) == 6
    assert set(steps) <= set(build.messages())


def test_a_wrong_model_or_a_strangers_file_stops_the_build(tmp_path):
    zipfile.ZipFile(tmp_path / "empty.zip", "w").close()
    (tmp_path / "notes.txt").write_text("no model")
    for model in ("nowhere", "empty.zip", "notes.txt", "."):
        with pytest.raises(UserError, match="not a small Vosk model"):
            build.make_card(tmp_path / "card", model=tmp_path / model)
    (tmp_path / build.HOOK).write_text("#cloud-config")
    with pytest.raises(UserError, match="is not Raven's"):
        build.make_card(tmp_path)
    assert (tmp_path / build.HOOK).read_text() == "#cloud-config"


@pytest.mark.slow
def test_the_built_files_hold_every_message_as_speech(tmp_path):
    subprocess.run([sys.executable, CHECKOUT / "deploy/card/build.py", tmp_path], check=True)
    assert sorted(file.name for file in tmp_path.iterdir()) == [build.PACK, build.HOOK]
    assert (tmp_path / build.HOOK).read_text().startswith("#cloud-boothook\n#!/")
    with tarfile.open(tmp_path / build.PACK) as archive:
        for name, message in build.messages().items():
            file = io.BytesIO(archive.extractfile(f"spoken/{name}.wav").read())
            heard = transcribe(*soundfile.read(file, dtype="float32"))
            assert similarity(heard, message.spoken) > 0.7, heard
