"""What the game and the web server share. Any thread may call."""

import json
import secrets
import threading
from collections.abc import Callable, Mapping
from typing import Literal, Protocol

from assistant.game.moves import Command
from assistant.runtime.inbox import Explain, Inbox

SoundButton = Literal["skip", "mute", "unmute"]


class Controls(Protocol):
    """Called on the server's thread, so neither may wait or touch the game."""

    def sound(self, button: SoundButton) -> None: ...

    def status(self) -> Mapping[str, object]: ...


class PageState:
    """Holds the display now showing. Each display has a ticket, which is good for one tap."""

    def __init__(self, inbox: Inbox) -> None:
        self.display: str | None = None  # as JSON
        self.controls: Controls | None = None
        self.closed = False
        self.turn = 0  # degrees by which the box's own screen turns the page
        self.beats = 0  # signs of life from that screen
        self.stir: Callable[[], None] = lambda: None  # wakes whoever sends displays to the pages
        self.command_for: Callable[[str], Command | None] = lambda _: None  # of a button
        self._inbox = inbox
        # Replies are numbered afresh at each start, so a ticket also names the run.
        self._run = secrets.token_hex(8)
        self._unspent: tuple[str, int] | None = None
        self._lock = threading.Lock()

    def show(self, display: Mapping[str, object], reply_number: int) -> None:
        ticket = f"{self._run}/{reply_number}"
        with self._lock:
            self._unspent = (ticket, reply_number)
            self.display = json.dumps({**display, "run": self._run, "ticket": ticket})
        self.stir()

    def tap(self, item: Command | Explain, ticket: str) -> bool:
        """False for a second tap, and for a button from an earlier display."""
        with self._lock:
            if not (self.controls and self._unspent and self._unspent[0] == ticket):
                return False
            reply_number, self._unspent = self._unspent[1], None
        self.controls.sound("skip")
        self._inbox.post(item, reply_number)
        return True

    def close(self) -> None:
        self.closed = True
        self.stir()
