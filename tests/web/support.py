"""Two Ravens that serve the page: the real command, and a quicker one in the test's process."""

import json
import os
import queue
import re
import subprocess
import threading
from dataclasses import replace
from pathlib import Path

import httpx

from assistant.runtime.inbox import Explain, Inbox
from assistant.web.page_state import PageState
from assistant.web.presenter import Presenter
from assistant.web.server import WebServer
from tests.support.live import NO_SOUND
from tests.support.play import RAVEN, ROOT, say, start_game
from tests.support.pulse import eventually


class Served:
    """`raven play --json --kiosk`, with no sound devices unless given some."""

    def __init__(self, home, *arguments, port=0, env=NO_SOUND, stdin=subprocess.PIPE):
        self.home = Path(home)
        self.home.mkdir(exist_ok=True)
        self._errors = self.home / "stderr.txt"
        self._lines = queue.Queue()
        self.http, self._count = None, 0
        kiosk = [] if port is None else ["--kiosk", str(port)]
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [*RAVEN, "play", *map(str, arguments), *kiosk, "--json", "--home", self.home],
                env=os.environ | env,
                cwd=ROOT,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        try:
            self.last = self.line()
        except BaseException:
            self.__exit__()
            raise
        self.address = eventually(lambda: re.search(r"http://\S+", self.warnings), "an address")[0]
        self.port = httpx.URL(self.address).port
        self.http = httpx.Client(base_url=self.address, trust_env=False, timeout=60)
        return self

    def __exit__(self, *_):
        if self.http:
            self.http.close()
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            if self.process.stdin:
                self.process.stdin.close()
        assert "Traceback" not in self.warnings, self.warnings

    @property
    def warnings(self):
        return self._errors.read_text()

    @property
    def saved(self):
        return {path: path.read_bytes() for path in self.home.glob("saves/*.jsonl")}

    @property
    def has_printed(self):
        return not self._lines.empty()

    def line(self):
        printed = self._lines.get(timeout=90)
        assert printed, f"Raven has ended: {self.warnings}"
        self.last, self._count = json.loads(printed), self._count + 1
        return self.last

    def type(self, *lines):
        for line in lines:
            print(line, file=self.process.stdin, flush=True)
            assert self.line()["ok"], self.last
        return self.last

    def event(self, wanted, such=lambda _: True):
        """The first event of this kind that the page would be sent and that passes the test."""
        with self.http.stream("GET", "/events") as stream:
            kind = None
            for line in stream.iter_lines():
                field, _, value = line.partition(": ")
                kind = value if field == "event" else kind
                if (field, kind) == ("data", wanted) and such(data := json.loads(value)):
                    return data
        raise AssertionError("The events ended")

    def display(self):
        """The display of the last line printed, which comes just after it, or a later one."""
        return self.event(
            "display", lambda display: int(display["ticket"].split("/")[1]) >= self._count
        )

    def ticket(self):
        return self.display()["ticket"]

    def tap(self, sentence):
        self.http.post("/tap", json={"say": sentence, "ticket": self.ticket()}).raise_for_status()
        return self.line()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put("")


class InProcess:
    """The real server and conversation, with no sound. It answers a tap when `line` is called."""

    def __init__(self):
        self.inbox, self.number = Inbox(), 0
        self.shown = {"raven": "touch", "hearing": "touch", "sound": "none", "level": None}
        self.state = PageState(self.inbox)
        self.state.controls = self
        self._server = WebServer(0, self.state)
        self.address = self._server.address

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.close()

    def sound(self, button):
        pass

    def status(self):
        return self.shown

    def start(self, home, *arguments, **options):
        self._presenter = Presenter(self.state)
        self.conversation, reply = start_game(home, *arguments, **options, screen=True)
        return self.show(reply)

    def show(self, reply):
        """Replies are numbered on from game to game, so that one page can show them all."""
        self.reply, self.number = reply, self.number + 1
        self._presenter(replace(reply, number=self.number))
        self.last = reply.as_json()
        return self.last

    def line(self):
        item, _ = self.inbox.take(timeout=60)
        if type(item) is Explain:
            return self.show(self.conversation.explain(item.text, item.about))
        return self.show(self.conversation.tap(item))

    def type(self, *lines):
        self.type_unseen(*lines)
        return self.show(self.reply)

    def type_unseen(self, *lines):
        """Moves the game on without the cost of drawing it."""
        self.reply = say(self.conversation, *lines)
        self.last = self.reply.as_json()

    def display(self):
        return json.loads(self.state.display)

    def ticket(self):
        return self.display()["ticket"]


def every_button(*groups, way=()):
    """Each button that says something, after the labels that are opened to reach it."""
    for button in (button for group in groups for button in group):
        if inside := button.get("buttons"):
            yield from every_button(inside, way=(*way, name_of(button)))
        else:
            yield way, button


def name_of(button):
    """As a finger finds it: its label, and its number if it is one of two twins."""
    label = button["label"][:1].upper() + button["label"][1:]
    return f"{label} {button['twin']}" if "twin" in button else label
