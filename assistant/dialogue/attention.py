"""Whether Raven is listening for commands, listening to a story, or dozing. It is never saved."""

from typing import Literal

from transitions import Machine

from assistant.game.rules import Pace
from assistant.messages import AttentionLevel

Trigger = Literal["command", "ask_story", "doze", "timeout"]
_MOST_DOUBTS = 2  # in a row; more would be nagging
_MISSES_BEFORE_HELP = 2

_MACHINE = Machine(
    model=None,
    states=["awake", "reminded", "story", "dozing"],
    initial="awake",
    auto_transitions=False,
    transitions=[
        ["command", "*", "awake"],
        ["ask_story", "*", "story"],
        ["doze", "*", "dozing"],
        ["timeout", "story", "awake"],
        ["timeout", "awake", "reminded"],
        ["timeout", ["reminded", "dozing"], "dozing"],
    ],
)


class Attention:
    def __init__(self) -> None:
        self.state: Literal["awake", "reminded", "story", "dozing"] = "awake"
        self.invited_story = False  # the last reply did, even if Raven does not wait for it
        self._doubts = self._misses = 0

    @property
    def level(self) -> AttentionLevel:
        return "awake" if self.state == "reminded" else self.state

    @property
    def has_missed(self) -> bool:
        """Whether Raven has failed to follow something since the last command."""
        return bool(self._misses or self._doubts)

    def fire(self, trigger: Trigger) -> None:
        self.invited_story = trigger == "ask_story"
        _MACHINE.events[trigger].trigger(self)

    def understood(self) -> None:
        self.fire("command")
        self._doubts = self._misses = 0

    def count_doubt(self) -> bool:
        """False once Raven has asked back often enough."""
        self._doubts += 1
        return self._doubts <= _MOST_DOUBTS

    def count_miss(self) -> bool:
        """True when it is time, just this once, to offer a simpler way."""
        self._misses += 1
        return self._misses == _MISSES_BEFORE_HELP

    def patience(self, pace: Pace) -> float | None:
        """Seconds until the next timeout."""
        return {
            "awake": pace.reminder_after,
            "reminded": pace.doze_after,
            "story": pace.story_pause,
        }.get(self.state)
