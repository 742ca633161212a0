"""The script that holds one speech engine; `voices.py` runs it.

It sends ("ready",) once loaded. Each ("say", text, pace) gets ("sound", pcm, rate), or ("dropped",)
if a ("drop",) overtook it. On any fault it sends ("failed", why) and ends.
"""

import ctypes
import json
import os
import queue
import re
import sys
import threading
import time
import wave
from multiprocessing.connection import Connection
from pathlib import Path

from assistant.memory import release_free_memory


class Piper:
    # Its memory grows with the square of a sentence's length, so a very long one is cut.
    _CLAUSE = re.compile(r".{1,200}$|.{20,200}[,;:] |.{1,200} |.{1,200}")

    def __init__(self, model: str) -> None:
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        _return_large_blocks()
        import piper

        from assistant.speaking.piper_network import PiperNetwork

        self._network = PiperNetwork(model)
        settings = json.loads(Path(f"{model}.json").read_text(encoding="utf-8"))
        self._voice = piper.PiperVoice(self._network, piper.PiperConfig.from_dict(settings))
        self._style = piper.SynthesisConfig
        release_free_memory()

    def drop(self, dropping: bool) -> None:
        self._network.running.terminate = dropping

    def say(self, text: str, pace: float) -> tuple[bytes, int] | None:
        style, clauses = self._style(length_scale=1 / pace), self._CLAUSE.findall(text)
        try:
            chunks = [chunk for each in clauses for chunk in self._voice.synthesize(each, style)]
        except Exception:
            if self._network.running.terminate:
                return None
            raise
        return b"".join(chunk.audio_int16_bytes for chunk in chunks), self._voice.config.sample_rate


def _return_large_blocks() -> None:
    """Otherwise glibc keeps what a long sentence frees, which adds 90 MB to the peak."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mmap_threshold, trim_threshold = -3, -1
        mallopt(mmap_threshold, 2_000_000)  # at half this, a short line takes 50 ms longer
        mallopt(trim_threshold, 8_000_000)


class Pyttsx3:
    _WORDS_A_MINUTE = 160

    def __init__(self) -> None:
        import pyttsx3
        from pyttsx3.drivers import _espeak

        self._busy = _espeak.IsPlaying
        self._engine = pyttsx3.init()
        self._engine.proxy.setBusy(False)  # so that settings take effect at once
        self._engine.setProperty("voice", "en-us")
        self._finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        # It writes only to a named file. One in memory works on a full disk too.
        self._file = f"/proc/self/fd/{os.memfd_create('speech')}"

    def drop(self, dropping: bool) -> None:
        """It is too quick to be worth stopping."""

    def say(self, text: str, pace: float) -> tuple[bytes, int] | None:
        self._finished.clear()
        self._engine.setProperty("rate", round(self._WORDS_A_MINUTE * pace))
        while self._busy():  # even with that setting, or the sentence cancels itself
            time.sleep(0.001)
        self._engine.save_to_file(text, self._file)
        self._engine.runAndWait()
        self._finished.wait()  # runAndWait returns before the file is written
        with wave.open(self._file) as sound:
            return sound.readframes(sound.getnframes()), sound.getframerate()


def main(parent: Connection, name: str, *arguments: str) -> None:
    os.nice(4)  # hearing comes first
    engine = Piper(*arguments) if name == "piper" else Pyttsx3()
    wanted: queue.SimpleQueue[tuple[str, float]] = queue.SimpleQueue()

    def read() -> None:
        while True:
            order, *details = parent.recv()
            engine.drop(order == "drop")
            if order == "say":
                wanted.put((details[0], details[1]))

    threading.Thread(target=read, daemon=True).start()
    parent.send(("ready",))
    while True:
        sound = engine.say(*wanted.get())
        parent.send(("sound", *sound) if sound else ("dropped",))


if __name__ == "__main__":
    connection = Connection(int(sys.argv[1]))
    try:
        main(connection, *sys.argv[2:])
    except Exception as fault:
        connection.send(("failed", " ".join(str(fault).split())[:120] or type(fault).__name__))
