"""Where every input waits for the loop. Any thread may post."""

import queue
from dataclasses import dataclass

from assistant.dialogue.services import Task
from assistant.game.moves import Command
from assistant.hearing.echo.duplex import Notice
from assistant.messages import MicrophoneChange


@dataclass(frozen=True)
class Typed:
    """A line from the keyboard."""

    text: str


@dataclass(frozen=True)
class Explain:
    """What a button does, to be said while it is held down."""

    text: str
    about: Command | None = None


@dataclass(frozen=True)
class Leave:
    """The input has ended, or Raven was told to stop."""


@dataclass(frozen=True)
class Run:
    """Work for the loop's own thread."""

    task: Task


Input = Typed | Command | Explain | Run | Notice | MicrophoneChange | Leave


class Inbox:
    def __init__(self) -> None:
        self._queue: queue.Queue[tuple[Input, int | None]] = queue.Queue()

    def post(self, item: Input, after_reply: int | None = None) -> None:
        """An input that answers one particular reply is dropped if another has come since."""
        self._queue.put((item, after_reply))

    def hand_over(self, item: Input) -> None:
        """Post, and wait for it to be taken, so that a long pipe is not read into memory."""
        self.post(item)
        self._queue.join()

    def take(self, timeout: float) -> tuple[Input | None, int | None]:
        try:
            taken = self._queue.get(timeout=timeout)
        except queue.Empty:
            return None, None
        self._queue.task_done()
        return taken
