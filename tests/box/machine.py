"""A box under QEMU: a virtual microphone, a USB speaker, a touch screen and no internet."""

import base64
import itertools
import json
import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from tests.box.images import INSTANCE, NO_PIPER, TAPS, UINPUT
from tests.support.pulse import eventually

_AGENT_STARTED = "Started .*Guest Agent"
PATIENCE = 900  # seconds, until the box has a clock to ask
SCREEN = (800, 480)
_SPEAKER_RATE = 48000
_NUMBERS = itertools.count()
_KERNEL_FLAGS = (
    "root=/dev/vda rw quiet systemd.show_status=no console=ttyS0 "
    "systemd.mask=serial-getty@ttyS0.service "
    "mitigations=off no_timer_check norandmaps tsc=reliable clocksource=tsc "  # for speed
    "systemd.journald.forward_to_console=1 systemd.journald.max_level_console=info"
)


class _JsonSocket:
    """QEMU's monitor and its guest agent both answer a line of JSON with another."""

    def __init__(self, path):
        self._socket = socket.socket(socket.AF_UNIX)
        eventually(lambda: self._socket.connect_ex(str(path)) == 0, "QEMU to start")
        self._socket.settimeout(PATIENCE)
        self._lines = self._socket.makefile("rb")

    def ask(self, command, arguments=None):
        request = {"execute": command, "arguments": arguments or {}}
        self._socket.sendall(json.dumps(request).encode() + b"\n")
        for line in self._lines:
            answer = json.loads(line)
            assert "error" not in answer, f"{command}: {answer}"
            if "return" in answer:
                return answer["return"]
        raise AssertionError(f"QEMU ended during {command}")

    def close(self):
        self._lines.close()
        self._socket.close()


class Machine:
    """Runs a copy of an image from `images.pack`. Use as a context manager."""

    def __init__(self, image, folder):
        self.folder, self._image = Path(folder), image
        self.folder.mkdir(parents=True, exist_ok=True)
        overlay = ["-f", "qcow2", "-F", "raw", "-b", image / "disk", self.folder / "disk"]
        subprocess.run(["qemu-img", "create", "-q", *overlay], check=True)
        self.boots, self._process = 0, None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.pull_plug()

    def power_on(self, *, screen=False, piper=False, card=None, network="none"):
        """Emulated, Piper takes a minute for a sentence. Without it Raven speaks with pyttsx3.

        `card` is the FAT partition of a box that has yet to install Raven.
        """
        self.boots += 1
        self._sockets = Path(tempfile.mkdtemp())  # a socket's path must be short
        self._console, self._wave = (self.folder / f"{self.boots}.{end}" for end in ("log", "wav"))
        self._console.touch()
        with (self.folder / "qemu.txt").open("a") as errors:
            command = self._command(screen, piper, card, network)
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=errors)
        self._monitor = _JsonSocket(self._sockets / "monitor")
        self._monitor.ask("qmp_capabilities")
        self._agent = _JsonSocket(self._sockets / "agent")
        self._agent_is_up = False
        return self

    def pull_plug(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._monitor.close()
            self._agent.close()
            shutil.rmtree(self._sockets)
            self._process = None

    def _command(self, screen, piper, card, network):
        width, height = SCREEN
        options = {
            "-M": ["q35"],
            # QEMU 7 gets AVX2's gather wrong. Without BMI2, Chromium and numpy do not use it.
            "-cpu": ["max,bmi2=off,la57=off,pku=off,smap=off"],
            "-accel": ["tcg,tb-size=1024"],
            # The box's clock counts instructions, a thousand million to the second. So its own
            # time limits hold, however slow or busy the machine that emulates it.
            "-icount": ["shift=0"],
            "-vga": ["none"],
            "-m": ["2048"],  # the smallest Pi that the manual names
            "-nic": [network],
            "-display": ["none"],
            "-kernel": [self._image / "kernel"],
            "-initrd": [self._image / "initrd"],
            "-append": [_KERNEL_FLAGS if piper else f"{_KERNEL_FLAGS} {NO_PIPER}"],
            "-drive": [f"file={self.folder / 'disk'},if=virtio,cache=writeback"],
            "-serial": [f"file:{self._console}"],
            "-qmp": [f"unix:{self._sockets / 'monitor'},server,nowait"],
            "-chardev": [f"socket,id=agent,path={self._sockets / 'agent'},server=on,wait=off"],
            "-audiodev": [f"wav,id=room,path={self._wave},out.frequency={_SPEAKER_RATE}"],
            "-device": [
                "virtio-serial-pci",
                "virtserialport,chardev=agent,name=org.qemu.guest_agent.0",
                "virtio-rng-pci",
                "qemu-xhci",
                "usb-audio,id=speaker,audiodev=room",
            ],
        }
        if screen:
            options["-device"] += [f"virtio-vga,xres={width},yres={height}"]
        if card:
            del options["-icount"]  # it would make a whole install too slow
            options["-drive"] += [f"file={card.file},format=raw,if=virtio,file.locking=off"]
            options["-append"][0] += f" net.ifnames=0 ds=nocloud;i={INSTANCE}"
        pairs = [(option, value) for option in options for value in options[option]]
        return ["qemu-system-x86_64", *(word for pair in pairs for word in pair)]

    def monitor(self, command, **arguments):
        return self._monitor.ask(command, arguments)

    @contextmanager
    def paused(self):
        self.monitor("stop")
        try:
            yield
        finally:
            self.monitor("cont")

    def run(self, script, *, typed=b"", exits=0, seconds=60):
        """Runs a shell script as root, and returns what it printed. Seconds are the box's own."""
        if not self._agent_is_up:
            self.wait_for_log(_AGENT_STARTED)
            self._agent_is_up = True
        arguments = [str(seconds), "bash", "-ec", f"exec 2>&1; {script}"]
        command = {"path": "/usr/bin/timeout", "arg": arguments}
        piped = {"capture-output": True, "input-data": base64.b64encode(typed or b"\n").decode()}
        process = self._agent.ask("guest-exec", command | piped)
        while not (status := self._agent.ask("guest-exec-status", process))["exited"]:
            time.sleep(0.3)
        printed = base64.b64decode(status.get("out-data", "")).decode(errors="replace").strip()
        assert exits in (None, status.get("exitcode")), f"{script}\n{printed[-3000:]}"
        return printed

    @property
    def log(self):
        """The system's journal since the power came on."""
        lines = self._console.read_text(errors="replace").split("\n")[:-1]  # whole lines only
        return "".join(f"{line}\n" for line in lines if "qemu-ga[" not in line)

    def wait_for_log(self, pattern, since=0, seconds=45):
        host_deadline, deadline = time.monotonic() + PATIENCE, None
        while not (found := re.search(pattern, self.log[since:])):
            assert self._process.poll() is None, "QEMU has ended"
            if self._agent_is_up or re.search(_AGENT_STARTED, self.log):
                now = self._agent.ask("guest-get-time") / 1e9
                deadline = deadline or now + seconds
            in_time = now < deadline if deadline else time.monotonic() < host_deadline
            assert in_time, f"Gave up waiting for {pattern!r} in {self._console}"
            time.sleep(0.3)
        return found

    @property
    def sound_length(self):
        return self._wave.stat().st_size // 4 if self._wave.exists() else 0

    def sound(self, since=0):
        """What the USB speaker has played, and its rate."""
        pcm = np.fromfile(self._wave, np.int16, offset=4 * max(since, 11))  # after the header
        return pcm[::2].astype(np.float32) / 32768, _SPEAKER_RATE

    def screenshot(self, name):
        file = self.folder / f"{name}.png"
        self.monitor("screendump", filename=str(file), format="png")
        return file

    def tap(self, x, y):
        self.run(f"test -p {TAPS}; echo {x} {y} >{TAPS}")

    def press_volume_down(self, times):
        self.run(f"python3 {UINPUT} keys {'114 ' * times}")

    def plug_in_speaker(self):
        self.monitor("device_add", driver="usb-audio", id="speaker", audiodev="room")

    def plug_in_stick(self, stick, *, read_only=False):
        name = f"stick{next(_NUMBERS)}"  # QEMU is slow to let go of the one before
        file = {"driver": "file", "filename": str(stick.file), "locking": "off"}
        drive = {"driver": "raw", "node-name": name, "file": file, "read-only": read_only}
        self._monitor.ask("blockdev-add", drive)
        self.monitor("device_add", driver="usb-storage", id="stick", drive=name, removable=True)

    def slow_down_stick(self):
        """So that a write lasts long enough to be cut short."""
        limits = dict.fromkeys(["bps", "bps_rd", "iops", "iops_rd", "iops_wr"], 0)
        [drive] = [b["qdev"] for b in self.monitor("query-block") if "stick" in b.get("qdev", "")]
        self.monitor("block_set_io_throttle", id=drive, bps_wr=200, **limits)

    def unplug(self, device):
        self.monitor("device_del", id=device)
