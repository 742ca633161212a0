"""A bedtime tale: the same picks and rooms as a mission, with no board or dice."""

from itertools import zip_longest
from typing import Any

from assistant.game import seats
from assistant.game.junior import actions
from assistant.game.machine import THEN, Phases, Row
from assistant.quest.engine import choices, scenes
from assistant.quest.engine.state import Campaign
from assistant.quest.missions import assembly, dealing, telling
from assistant.quest.missions.episode import EpisodeGame
from assistant.quest.missions.rules import EpisodePlay
from assistant.quest.missions.state import Episode

_ENDING = ["found", "finale", "thanks", "sleepy"]
_WAITING = [*telling.ASKING, "over"]


def _plan(play: EpisodePlay) -> None:
    """Each room is followed by a clue. Halfway comes a guest, or else a twist."""
    state = play.state
    dealing.deal_rooms(play, play.rules.mission.rooms_in_a_tale)
    clues = [f"clue_{n}" for n in range(len(assembly.plot_of(play).clues))]
    steps = zip_longest((f"room_{name}" for name in state.dealt), clues)
    middle = [scene for step in steps for scene in step if scene]
    half = len(middle) // 2 + 1
    middle[half:half] = dealing.deal_guest(play) or dealing.deal_twist(play)
    state.queue, state.verdict = ["opening", *middle, *_ENDING], "won"
    telling.announce(play)
    if state.stop_at is not None:
        _cut_short(play)


def _cut_short(play: EpisodePlay) -> None:
    play.state.queue = [
        s for s in play.state.queue if not s.startswith(("room_", "twist_", "clue_"))
    ]


def _hurry(play: EpisodePlay) -> None:
    play.state.stop_at = play.state.turns_taken
    _cut_short(play)
    play.tell("hurrying", "tale")


PHASES: Phases[Any, Any] = Phases(
    [
        *telling.rows(read_roll=choices.read_roll, after_an_answer=[scenes.pass_turn]),
        Row(THEN, "moving", None, [_plan], telling.is_undealt),
        Row("hurry", telling.ASKING, None, [_hurry]),
        Row("boss_now", telling.ASKING, None, [_hurry]),
        Row("leave", _WAITING, None, [seats.leave_in_turn], seats.leaver_has_turn),
        *seats.rows(_WAITING, actions.new_hero),
    ]
)


class TaleGame(EpisodeGame):
    state_type = Episode
    phases = PHASES
    moves = telling.MOVES

    def dozes(self, state: Campaign) -> bool:
        """A reminder would wake the listener."""
        return state.phase == "over"
