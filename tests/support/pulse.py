"""A private PulseAudio server: a real sound path with no hardware.

Players speak into the sink "room", whose monitor is Raven's microphone. Raven speaks into "horn".
"""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

RATE = 16000
_BLOCK = RATE // 100


def eventually(condition, what, limit=60):
    """Wait until `condition()` is true, and return its value."""
    deadline = time.monotonic() + limit
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.01)
    return value


class Pulse:
    """The microphone is 48 kHz stereo, as most USB ones are. Use as a context manager."""

    def __init__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="raven-pulse-"))  # a socket's path is short
        self._server = None
        self._helpers = []
        (self._folder / "client.conf").write_text("autospawn = no\n")
        # What a program needs in its environment to reach this server, and no other.
        self.settings = {
            "PULSE_SERVER": f"unix:{self._folder}/socket",
            "PULSE_CLIENTCONFIG": str(self._folder / "client.conf"),
            "PULSE_COOKIE": str(self._folder / "cookie"),
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        sink = "module-null-sink rate=48000 channels=2 norewinds=1"
        script = self._folder / "start.pa"
        script.write_text(
            f"load-module {sink} sink_name=horn\n"
            f"load-module {sink} sink_name=room\n"
            "set-default-sink horn\n"
            "set-default-source room.monitor\n"
            "load-module module-native-protocol-unix auth-anonymous=1"
            f" socket={self._folder}/socket\n"
        )
        private = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], str(self._folder))
        self._server = subprocess.Popen(
            ["pulseaudio", "-nF", script, "--exit-idle-time=60", "--use-pid-file=no"],
            env=os.environ | self.settings | private,
            stderr=subprocess.DEVNULL,
        )
        eventually(lambda: self._control("info").returncode == 0, "PulseAudio to start")

    def stop(self):
        """As if it had crashed."""
        for process in [*self._helpers, self._server]:
            process.kill()
            process.wait()
        self._helpers.clear()
        (self._folder / "socket").unlink(missing_ok=True)

    def echo(self, milliseconds):
        """Lead the loudspeaker back into the microphone, that much later."""
        loop = ["source=horn.monitor", "sink=room", f"latency_msec={milliseconds}", "adjust_time=0"]
        self._control("load-module", "module-loopback", *loop).check_returncode()

    def speak(self, samples):
        """A player says `samples` (16 kHz). Returns when they have been said."""
        # The server takes it all before it plays, so a busy machine puts no gap into a word.
        player = self._open("pacat", "room", "--latency-msec=8000", stdin=subprocess.PIPE)
        player.communicate(np.asarray(samples, "<f4").tobytes(), timeout=60)

    def record(self, sink="horn"):
        return Recording(self.tap(sink))

    def tap(self, sink="horn"):
        """Returns a pipe of all that a sink plays, as float32 samples."""
        options = ["--latency-msec=10"]
        return self._open("parec", f"{sink}.monitor", *options, stdout=subprocess.PIPE).stdout

    def feed(self):
        """Returns a pipe whose float32 samples reach the microphone 0.2 s later."""
        return self._open(
            "pacat", "room", "--latency-msec=200", stdin=subprocess.PIPE, bufsize=0
        ).stdin

    def _open(self, program, device, *options, **pipes):
        form = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]
        command = [program, f"--device={device}", *form, *options]
        process = subprocess.Popen(
            command, env=os.environ | self.settings, stderr=subprocess.DEVNULL, **pipes
        )
        self._helpers.append(process)
        return process

    def _control(self, *words):
        return subprocess.run(
            ["pactl", *words], env=os.environ | self.settings, capture_output=True
        )


class Recording:
    """All that a sink has played since this was made, in blocks of 10 ms."""

    def __init__(self, pipe):
        self._blocks = []
        self._began = float("inf")
        # The number of blocks up to the last that was loud, that was speech, and that was a chime.
        self._loud = self._spoke = self._chimed = 0
        self._tones = 0
        threading.Thread(target=self._read, args=[pipe], daemon=True).start()
        eventually(lambda: self._blocks, "the recording to begin")

    @property
    def samples(self):
        return np.concatenate(self._blocks[:])

    @property
    def quiet_for(self):
        """Seconds since the last sound."""
        return (len(self._blocks) - self._loud) / 100

    @property
    def last_sound(self):
        """The time.monotonic() at which the last sound ended."""
        return self._began + self._loud / 100

    def chimed_after_speech(self, moment):
        """True if something has been said since `moment`, and a soft cue has followed it."""
        return self._began + self._spoke / 100 > moment and self._chimed > self._spoke

    def since(self, moment):
        return self.samples[max(0, round((moment - self._began) * RATE)) :]

    def loud_since(self, moment):
        """Seconds of sound since `moment`, without the pauses."""
        first = max(0, round((moment - self._began) * 100))
        return np.count_nonzero([block.any() for block in self._blocks[first:]]) / 100

    def _read(self, pipe):
        with pipe:
            while len(raw := pipe.read(_BLOCK * 4)) == _BLOCK * 4:
                block = np.frombuffer(raw, "<f4")
                self._blocks.append(block)
                # A block can come late but never early, so the earliest tells the true start.
                self._began = min(self._began, time.monotonic() - len(self._blocks) / 100)
                if np.abs(block).max() > 0.003:
                    self._loud = len(self._blocks)
                    self._sort(block)

    def _sort(self, block):
        """The soft cues are pure tones from 1.3 to 2.2 kHz; most of speech lies lower."""
        power = np.abs(np.fft.rfft(block * np.hanning(_BLOCK))) ** 2  # by 100 Hz
        self._tones = self._tones + 1 if power[12:24].sum() > 0.995 * power.sum() else 0
        if self._tones >= 3:
            self._chimed = self._loud
        elif power[:10].sum() > 0.5 * power.sum():
            self._spoke = self._loud
