"""A family at the booted box: they speak, listen, look at the screen and tap it."""

import base64
import json
import os
import re
import subprocess

from assistant.speaking.mixing import to_pcm
from tests.box.machine import Machine
from tests.box.roots import FAMILY
from tests.support.live import transcribe
from tests.support.players import RATE, speak
from tests.support.repeats import Repeats

_PAGE = "http://127.0.0.1:8765"
_REPEATS = 2  # in each test, since an emulated box falls behind its microphone


def first_event(pattern):
    """A script that prints the first line of the page's events to match, once Raven is up."""
    return f"until grep -m1 '{pattern}' < <(curl -sN {_PAGE}/events); do sleep 1; done"


def game_in(reply):
    """The state of play, from a display or from a line of `--json`."""
    pieces = [*reply["heroes"], *reply["monsters"]]
    health = [(p.get("hero") or p["monster"], p["hp"], p["max_hp"], p.get("wins")) for p in pieces]
    return reply["game"], reply["turn"], reply["outcome"], health


class Table(Machine):
    def __init__(self, image, folder):
        super().__init__(image, folder)
        self._repeats = Repeats(_REPEATS)

    def greeting(self, since=0):
        """Waits for Raven to start, and returns the first thing that it says."""
        self.wait_for_log("Started raven.service", since, seconds=180)
        return self.hear("", since)

    def hear(self, pattern, since=0):
        """The first reply to match. The transcript's other lines do not start with a capital."""
        return self.wait_for_log(rf"raven\[\d+\]: (?=[A-Z])(.*{pattern}.*)", since)[1]

    def finish(self):
        """Waits for Raven to stop speaking."""
        self.run(first_event('"raven": "[^s]'))

    def say(self, sentence, voice="slt"):
        """Returns Raven's reply. A sentence that is not taken is said again, within a budget."""
        for _ in self._repeats.tries(sentence):
            if (reply := self._try_saying(sentence, voice)) is not None:
                break
        print(f"{sentence} | {reply}")
        return reply

    def _try_saying(self, sentence, voice):
        self.skip()
        since = len(self.log)
        self.speak(sentence, voice)
        # The guest's clock is the one that counts, so the guest does the waiting.
        for _ in range(8):
            if re.search(r"raven\[\d+\]: > ", self.log[since:]):
                return self.hear("", since + self.log[since:].index(": > "))
            self.run("sleep 1")
        return None

    def speak(self, sentence, voice):
        """The far end of the loopback card is Raven's microphone."""
        sound = to_pcm(speak(sentence, voice))
        self.run(f"aplay -q -D plughw:Loopback,1 -t raw -f S16_LE -r {RATE}", typed=sound)

    def skip(self):
        """The Skip button, since each second of speech takes several to emulate."""
        self.run(f"curl -sf --json '{json.dumps({'sound': 'skip'})}' {_PAGE}/tap")
        self.run(first_event('"raven": "[^s]') + "; sleep 0.5")

    def send(self, sentence):
        """As the page sends a tap on a button. Returns Raven's reply, once it is announced."""
        since, tap = len(self.log), {"say": sentence, "ticket": self.display["ticket"]}
        self.run(f"curl -sf --json @- {_PAGE}/tap", typed=json.dumps(tap).encode())
        return self.hear("", since + self.wait_for_log(r"raven\[\d+\]: > ", since).start())

    @property
    def display(self):
        return json.loads(self.run(first_event("ticket")).removeprefix("data: "))

    @property
    def game(self):
        return game_in(self.display)

    def copy_home(self, folder):
        packed = self.run(f"tar -C {FAMILY} --exclude=cache -cz . | base64")
        folder.mkdir()
        subprocess.run(["tar", "-C", folder, "-xz"], input=base64.b64decode(packed), check=True)
        return folder

    def spoken_since(self, start):
        """What came out of the USB speaker, as stock Vosk hears it."""
        return transcribe(*self.sound(start))

    def find(self, word):
        """Waits for a word to show on the screen."""
        assert any(word in self._read_screen() for _ in range(45)), f"{word} never showed"

    def _read_screen(self):
        self.run("sleep 1")
        command = ["tesseract", self.screenshot("screen"), "-", "--psm", "11"]
        one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
        return subprocess.run(command, env=one_thread, capture_output=True, text=True).stdout
