"""The units, read as text and by `systemd-analyze verify`, and the script that they start.

Nothing here runs them under systemd.
"""

import ctypes
import os
import resource
import shutil
import subprocess
from types import SimpleNamespace

import pytest

from assistant.audio.no_swap import keep_in_memory
from tests.box.units import BOX, UNITS, settings_of


@pytest.fixture
def release(tmp_path):
    """A release whose `raven` only prints its arguments."""
    shutil.copytree(BOX, tmp_path / "deploy" / "box")
    raven = tmp_path / "environment" / "bin" / "raven"
    raven.parent.mkdir(parents=True)
    raven.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    raven.chmod(0o755)
    return tmp_path


def launch(release, settings, *arguments):
    (file := release / "raven.conf").write_bytes(settings)
    done = subprocess.run(
        [release / "deploy" / "box" / "launch", *arguments],
        env=os.environ | {"RAVEN_SETTINGS": str(file)},
        cwd=release,
        capture_output=True,
        text=True,
        errors="replace",
        check=True,
    )
    return done.stdout.splitlines(), done.stderr


@pytest.mark.parametrize("unit", UNITS)
def test_systemd_understands_every_line(release, unit):
    file = release / unit
    file.write_text((BOX / unit).read_text().replace("/opt/raven/current", str(release)))
    verify = ["systemd-analyze", "verify", "--recursive-errors=no", file]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert unit not in done.stderr


@pytest.mark.parametrize("unit", UNITS)
def test_a_unit_is_unprivileged_keeps_to_loopback_and_never_gives_up(unit):
    settings = settings_of(BOX / unit)
    assert settings.get("User", ["root"]) != ["root"] or settings["DynamicUser"] == ["yes"]
    assert settings["CapabilityBoundingSet"] == []
    assert (settings["IPAddressDeny"], settings["IPAddressAllow"]) == (["any"], ["localhost"])
    assert (settings["Restart"], settings["StartLimitIntervalSec"]) == (["always"], ["0"])


def test_the_screen_looks_at_the_port_that_raven_serves():
    raven, screen = (settings_of(BOX / unit)["ExecStart"] for unit in UNITS)
    assert raven[raven.index("--kiosk") + 1] == screen[-1]


@pytest.mark.parametrize(
    ("cage", "second", "afterwards"),
    [("0.1.4", "off", "detect"), ("0.2.0", "connected", "connected")],
)
def test_only_the_old_cage_has_a_second_display_turned_off(tmp_path, cage, second, afterwards):
    for name, script in {"cage": f"echo Cage version {cage}", "udevadm": ""}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    sockets = {"DSI-1": "disconnected", "HDMI-A-1": "connected", "HDMI-A-2": "connected"}
    for name, status in sockets.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "status").write_text(f"{status}\n")
    places = {"RAVEN_DRM": tmp_path, "RUNTIME_DIRECTORY": tmp_path / "run"}
    places["PATH"] = f"{tmp_path}:{os.environ['PATH']}"
    for action, expected in [("start", second), ("stop", afterwards)]:
        subprocess.run([BOX / "one-display", action], env=places, check=True)
        statuses = [(tmp_path / name / "status").read_text().strip() for name in sockets]
        assert statuses == ["disconnected", "connected", expected]


@pytest.mark.parametrize(("limit", "locks"), [(resource.RLIM_INFINITY, [7]), (8 << 20, [])])
def test_memory_is_locked_only_under_the_units_own_limit(monkeypatch, limit, locks):
    """`boot_card.py` finds the real lock. Raising the limit needs a privilege."""
    assert settings_of(BOX / "raven.service")["LimitMEMLOCK"] == ["infinity"]
    asked = []
    monkeypatch.setattr(resource, "getrlimit", lambda _: (limit, limit))
    monkeypatch.setattr(ctypes, "CDLL", lambda _: SimpleNamespace(mlockall=asked.append))
    keep_in_memory()
    assert asked == locks


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ((BOX / "raven.conf").read_bytes(), []),
        (b"mic = Jabra SPEAK\nspeaker=USB", ["--mic=Jabra SPEAK", "--speaker=USB"]),
        (b'\xef\xbb\xbfMicrophone = "Anker" \r\n\r\nspeaker =\r\n', ["--mic=Anker"]),
        (b"mic = $(touch run) *", ["--mic=$(touch run) *"]),
    ],
)
def test_settings_become_flags_that_a_typed_flag_overrides(release, settings, flags):
    passed, warnings = launch(release, settings, "play", "--mic", "typed")
    assert (passed, warnings) == (["play", *flags, "--mic", "typed"], "")
    assert launch(release, settings, "story") == (["story"], "")


def test_a_slip_in_the_settings_is_named_and_raven_starts(release):
    passed, warnings = launch(release, b"mike Jabra\n\xff\xfe\nspeaker = USB\n", "play")
    assert passed == ["play", "--speaker=USB"]
    assert '"mike Jabra" is left out' in warnings
