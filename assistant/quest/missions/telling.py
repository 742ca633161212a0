"""What missions and tales share: the picks, a queue of scenes, and the end."""

from collections.abc import Callable, Sequence
from typing import Any

from assistant.game import seats
from assistant.game.machine import THEN, MoveRule, Row, any_play
from assistant.game.moves import Command, Mention, Refused
from assistant.quest.engine import choices, phases, scenes, tries
from assistant.quest.engine.state import chapter_of
from assistant.quest.missions import book, dealing, legacy, picks
from assistant.quest.missions.rules import EpisodePlay
from assistant.quest.missions.state import PARTS

ASKING = ["idea", "choosing", "trying", "riddle"]
_Action = Callable[[Any], None]


def open_episode(play: EpisodePlay) -> None:
    """A rematch has its picks already."""
    play.state.queue = [f"pick_{part}" for part in PARTS if part not in play.state.parts]
    play.tell("episode_begins", play.rules.quest_id if play.state.queue else "rematch")


def has_queue(play: EpisodePlay) -> bool:
    return bool(play.state.queue)


def enter_next(play: EpisodePlay) -> None:
    state = play.state
    state.heading, state.choice, state.tried = state.queue.pop(0), None, 0
    state.visited = [scene for scene in state.visited if scene != state.heading]
    if state.heading not in play.rules.text.scenes:  # it was removed while it waited
        state.heading = "pick_pal"
        state.visited.append(state.heading)
    if state.heading.startswith("room_"):
        _reach_room(play, state.heading.removeprefix("room_"))
    scenes.enter(any_play(play))


def _reach_room(play: EpisodePlay, name: str) -> None:
    """In a mission, laying the tile has named the room."""
    dealing.mark_seen(play, "rooms", name)
    if play.rules.story_only and (room := play.rules.stock.storylets.rooms.get(name)):
        play.tell("room_reached", room=Mention(words=room.name, is_name=True))


def _asks_for_a_pick(play: EpisodePlay) -> bool:
    return picks.is_pick(play) and "place" not in play.state.parts


def is_undealt(play: EpisodePlay) -> bool:
    return not play.state.dealt


def announce(play: EpisodePlay) -> None:
    play.tell(
        "episode_named", play.rules.quest_id, title=chapter_of(any_play(play)).title.rstrip(".?!")
    )


def _resolve(play: EpisodePlay) -> None:
    outcome, key = choices.result(any_play(play))
    scenes.apply(any_play(play), outcome, key)
    if key.endswith(".fail"):
        play.state.has["failed"] = play.state.turn


def is_decided(play: EpisodePlay) -> bool:
    return play.state.verdict is not None


def close(play: EpisodePlay) -> None:
    state = play.state
    state.outcome, state.stop_at, state.monsters = state.verdict, None, []
    state.ending = state.scene
    legacy.hand_on(play)
    state.pages.append(book.page(play))
    if not play.rules.story_only:
        play.tell(f"mission_{state.outcome}")


def _check_another(play: EpisodePlay) -> Command:
    if play.command.has("rematch") and play.state.outcome != "lost":
        raise Refused("no_rematch")
    return play.command


def _check_setting(play: EpisodePlay) -> Command:
    """The campaign's allies and sidekick do not come along, and a tale has no dice or moving."""
    if play.rules.story_only or play.command.word("setting") not in ("die", "movement"):
        raise Refused("not_in_a_quest")
    return play.command


def _others(play: EpisodePlay) -> list[Command]:
    return [Command.of("another", kind=play.rules.quest_id), Command.of("another", rematch=1)]


def rows(read_roll: _Action, after_an_answer: Sequence[_Action] = ()) -> list[Row[Any, Any]]:
    """From the start of an episode to "moving", and from there through one scene and back."""
    return [
        Row(THEN, "opening", "moving", [open_episode]),
        Row(THEN, "moving", "entered", [enter_next], has_queue),
        Row(THEN, "moving", "over", [close], is_decided),
        Row(THEN, "entered", "idea", [scenes.mark_visited], _asks_for_a_pick),
        Row(THEN, "entered", "riddle", [choices.ask], choices.has_riddle),
        Row(THEN, "entered", "choosing", [choices.ask], choices.has_choices),
        Row(THEN, "entered", "moving", [scenes.mark_visited]),
        Row(THEN, "choosing", "moving", when=choices.has_none),
        Row(THEN, "answered", "moving", after_an_answer),
        Row("suggestion", "idea", "moving", [picks.keep, scenes.pass_turn]),
        Row("idea", "idea", "moving", [picks.keep, scenes.pass_turn]),
        Row("choose", "choosing", "chosen", [choices.choose]),
        Row(THEN, "chosen", "trying", when=choices.needs_roll),
        Row(THEN, "chosen", "answered", [_resolve]),
        Row("roll", "trying", "answered", [read_roll, _resolve]),
        Row("guess", "riddle", "answered", [choices.solve], choices.is_right),
        Row("guess", "riddle", None, [choices.give_hint], choices.has_hints),
        Row("guess", "riddle", "answered", [choices.give_answer]),
        Row("hint", "riddle", None, [choices.give_hint]),
        Row("try", ["choosing", "riddle"], "answered", [tries.solve], tries.solves),
        Row("try", "choosing", "chosen", [tries.react, tries.choose_for_them], tries.is_last),
        Row("try", "riddle", "answered", [tries.react, tries.give_up_riddle], tries.is_last),
        Row("try", [*ASKING, "over"], None, [tries.react]),
        Row("pass_turn", ["idea", "choosing", "riddle"], None, [phases.hand_over]),
        Row("another", "over", None),  # the dialogue starts it, as a game of its own
    ]


_AS_IN_A_QUEST = ("choose", "guess", "hint", "idea", "try", "pass_turn", "hurry", "boss_now")
MOVES: dict[str, MoveRule[Any, Any]] = {
    **{name: phases.MOVES[name] for name in _AS_IN_A_QUEST},
    "suggestion": MoveRule(picks.check_suggestion, picks.suggestions),
    "another": MoveRule(_check_another, _others),
    **seats.MOVES,
    "set": MoveRule(_check_setting, seats.unlisted, aside=True),
}
