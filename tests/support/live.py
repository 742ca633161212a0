"""Raven as a running program, and an ear for what it says."""

import functools
import json
import os
import queue
import re
import shutil
import subprocess
import sys
import threading
import time
from difflib import SequenceMatcher
from pathlib import Path

import psutil
import soxr
import vosk

from assistant.speaking.mixing import to_pcm
from tests.support.players import model_folder, speak
from tests.support.pulse import RATE, eventually
from tests.support.repeats import Repeats

CHECKOUT = Path(__file__).parents[2]
RAVEN = Path(sys.executable).with_name("raven")
TRACED = (sys.executable, "-P", Path(__file__).with_name("traced.py"))
# With no ALSA configuration there is no device, even on a machine that has some.
NO_SOUND = {"ALSA_CONFIG_PATH": os.devnull, "PULSE_SERVER": f"unix:{os.devnull}"}


class Raven:
    """`raven play --json` on a private sound server. Use as a context manager.

    `repeats` is the budget of lines that `say` may say again. `say_once` never repeats.
    The end of a failed test shows what the listener heard, and why it dropped anything.
    """

    def __init__(self, pulse, home, *arguments, program=TRACED, repeats=1):
        self.repeats = Repeats(repeats)
        self._pulse = pulse
        self._errors = Path(home) / "stderr.txt"
        self._trace = Path(home) / "trace.txt"
        self._replies = queue.Queue()
        self.horn = pulse.record()
        self.asked = time.monotonic()  # when the input that is being answered came
        self._input_began = self.asked
        self.has_voice = True  # set to False once Raven can only chime
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [*program, "play", *arguments, "--json", "--home", home],
                env=os.environ | pulse.settings | {"RAVEN_TRACE": str(self._trace)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdin.close()
            print(self.warnings, end="", file=sys.stderr)
            print(self.trace, end="")

    @property
    def trace(self):
        return self._trace.read_text() if self._trace.exists() else ""

    def _note(self, text):
        if self._trace.exists():
            with self._trace.open("a") as trace:
                print(f"{time.time():.2f} TEST: {text}", file=trace)

    @property
    def warnings(self):
        return self._errors.read_text()

    @property
    def has_replied(self):
        return not self._replies.empty()

    def reply(self, limit=60):
        reply = json.loads(self._replies.get(timeout=limit))
        self._note(f"Raven heard {reply['heard']!r}, and says {reply['say']!r}")
        return reply

    def answer(self, limit=60):
        """The next reply to a player. Reminders and the like, which hear nothing, are skipped."""
        while (reply := self.reply(limit))["heard"] is None:
            pass
        return reply

    def type(self, line):
        self._note(f"types {line!r}")
        self._input_began = time.monotonic()
        print(line, file=self.process.stdin, flush=True)
        reply = self.answer()
        self.asked = time.monotonic()
        return reply

    def say(self, sentence, voice="slt"):
        """Returns the answer to a spoken line, saying yes if Raven checks what it heard."""
        reply = self._say_until_answered(sentence, voice)
        if not reply["ok"] and "yes" in reply["answers"] and reply["heard"] in sentence:
            return self._say_until_answered("yes", "rms")
        return reply

    def _say_until_answered(self, sentence, voice):
        for _ in self.repeats.tries(sentence):
            if reply := self.try_saying(sentence, voice):
                break
        return reply

    def try_saying(self, sentence, voice):
        """Returns the answer, or None if the line was lost. Call it within `repeats.tries`."""
        try:
            return self.say_once(sentence, voice, limit=30)
        except queue.Empty:
            return self._give_up_waiting()

    def say_once(self, sentence, voice, pause=0.1, limit=60):
        """Raises `queue.Empty` if no answer comes."""
        sound = speak(sentence, voice)
        self.finish(quiet=pause)
        assert not self.has_replied, f"Raven answered something that nobody said: {self.reply()}"
        self._note(f"{voice} says {sentence!r}")
        self.asked = self._input_began = time.monotonic()
        self._pulse.speak(sound)
        return self.answer(limit)

    def _give_up_waiting(self):
        """The answer, if it was only late. Once a typed line is answered, none can follow."""
        late = self.type("repeat that")
        if late["heard"] == "repeat that":
            return None
        self.answer()
        self.asked = time.monotonic()
        return late

    def finish(self, quiet=0.1):
        """Wait, as a child does, for the soft sound that ends a reply and shows it is listening."""

        def has_chimed():
            if self.has_voice:
                return self.horn.chimed_after_speech(self.asked)
            return self.horn.last_sound > self._input_began and self.horn.chimed_after_speech(0)

        eventually(
            lambda: has_chimed() and self.horn.quiet_for >= quiet,
            "Raven to finish speaking",
            limit=120,
        )

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._replies.put(line)


def copy_checkout(folder):
    """All that an install needs."""
    for name in ("assistant", "deploy", "grammars", "quests", "rules", "weights"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("*.pyc"))
    for name in (".gitignore", "LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


def child_running(word, parent=None):
    """The child process that has `word` among its arguments."""

    def find():
        children = psutil.Process(parent).children()
        return next(
            (c for c in children if word in (c.as_dict(["cmdline"])["cmdline"] or [])), None
        )

    return eventually(find, f"a child running {word}")


def transcribe(samples, rate=RATE, words=None):
    """What stock Vosk makes of it: from its whole vocabulary, or from `words` and "[unk]"."""
    phrases = [json.dumps([*words, "[unk]"])] if words else []
    recogniser = vosk.KaldiRecognizer(_stock_model(), RATE, *phrases)
    recogniser.AcceptWaveform(bytes(RATE // 2) + to_pcm(soxr.resample(samples, rate, RATE)))
    return json.loads(recogniser.FinalResult())["text"]


def words_of(text):
    return re.findall(r"[a-z']+", text.lower())


def similarity(heard, said):
    """Returns how alike the two texts are, from 0 to 1."""
    heard, said = (" ".join(words_of(text)) for text in (heard, said))
    return SequenceMatcher(a=heard, b=said, autojunk=False).ratio()


@functools.cache
def _stock_model():
    vosk.SetLogLevel(-2)
    return vosk.Model(str(model_folder()))
