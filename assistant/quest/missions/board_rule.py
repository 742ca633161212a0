"""What every goal's board rule has. A rule starts when the last room has been found."""

from abc import ABC, abstractmethod

from assistant.game.machine import any_play
from assistant.game.moves import Event, Mention, Refused
from assistant.quest.engine import passages
from assistant.quest.missions import assembly, board
from assistant.quest.missions.rules import MissionPlay
from assistant.quest.missions.schema import Goal
from assistant.quest.missions.state import START


def goal_of(play: MissionPlay) -> Goal:
    goal = assembly.plot_of(any_play(play))
    assert isinstance(goal, Goal)
    return goal


class Rule(ABC):
    steps = 1  # that meet the goal
    needs_roll = False
    once_a_round = False
    marked_by = "task"  # whose picture the map shows in the rooms that matter

    def __init__(self, play: MissionPlay) -> None:
        assert play.state.task
        self.play, self.state, self.task = play, play.state, play.state.task
        self.here, self.last = board.here(play.state), len(play.state.tiles) - 1

    @abstractmethod
    def begin(self) -> None:
        """Marks the rooms that matter."""

    @abstractmethod
    def perform(self) -> None:
        """The hero does the task, in one of those rooms."""

    def guarded(self) -> list[int]:
        return self.task.marks

    def extra_rounds(self) -> int:
        """For a way whose length depends on how the tiles fell."""
        return 0

    def check(self) -> None:
        """Raises Refused unless the hero can do the task now."""
        if self.here not in self.task.marks:
            raise Refused("task_elsewhere", told=self.told())
        if self.once_a_round and self.task.done_this_round:
            raise Refused("task_once_a_round")

    def aims(self) -> list[int]:
        """The rooms that the hero would do well to go to."""
        return self.task.marks

    def reach(self, usual: int) -> int:
        return usual

    def keep_up(self) -> None:  # noqa: B027
        """Follows whatever has moved a hero, or tired one."""

    def end_round(self) -> None:  # noqa: B027
        pass

    def is_met(self) -> bool:
        return self.task.done >= self.steps

    def told(self, event: str = "task_stands") -> Event:
        """What is left to do, and where."""
        task, ideas = self.task, self.state.ideas
        facts = {
            name: Mention(words=ideas[name], is_name=True) for name in ("pal", "villain", "prize")
        }
        rooms = board.names_of(self.state, task.marks)
        more = {
            "rooms": rooms,
            "start": board.name_of(self.state, START),
            "left": self.steps - task.done,
        }
        return Event(event, {**facts, **more, "task": goal_of(self.play).task[0]}, self.stage())

    def stage(self) -> str:
        return self.task.rule

    def step(self) -> None:
        """Counts a step, and tells the story's next."""
        for passage in goal_of(self.play).steps[self.task.done :][:1]:
            passages.tell(any_play(self.play), passage)
        self.task.done += 1
        self.task.done_this_round = True

    def setback(self) -> None:
        for passage in goal_of(self.play).setbacks[self.task.setbacks :][:1]:
            passages.tell(any_play(self.play), passage)
        self.task.setbacks += 1

    def report(self) -> None:
        if not self.is_met():
            self.play.events.append(self.told())

    def remote(self, *also: int) -> list[int]:
        """The rooms, starting with the furthest from any hero and from `also`."""
        return board.by_remoteness(self.state, {*board.occupied(self.state), *also})

    def scattered(self, count: int) -> list[int]:
        rooms: list[int] = []
        for _ in range(count):
            rooms.append(next(room for room in self.remote(*rooms) if room not in rooms))
        return rooms
