"""Entering a scene, applying an outcome, and stopping for the day."""

from collections.abc import Sequence
from functools import partial
from math import inf

from assistant.game.moves import Event, Mention
from assistant.quest.engine import passages
from assistant.quest.engine.state import Memory, QuestPlay, chapter_of, is_true, record_of, scene_of
from assistant.quest.engine.styles import style
from assistant.quest.schema import Branch, Outcome, Scene


def apply(play: QuestPlay, outcome: Outcome, key: str) -> None:
    """Everything but `next`. `key` is the outcome's place within the scene."""
    state = play.state
    passages.tell(play, outcome.say)
    for name in [*outcome.lose, *outcome.gain]:
        record_of(play).before.setdefault(name, state.has.get(name))
    for name in outcome.lose:
        state.has.pop(name, None)
    for name in outcome.gain:
        _gain(play, name)
    if outcome.treasure:
        style(play).pay(outcome.treasure)
    if outcome.hurt:
        style(play).hurt()
    if outcome.heal:
        heal_everyone(play)
    if outcome.effect:
        state.expect(outcome.effect)
    if outcome.progress and state.progress < len(chapter_of(play).progress):
        passages.tell(play, chapter_of(play).progress[state.progress])
        state.progress += 1
    if outcome.memory or key == "then":  # the storybook also quotes every idea
        memory = Memory(chapter=state.chapter, scene=state.scene, outcome=key, seat=state.turn)
        memory.picture = state.picture
        memory.thing = state.thing if key.startswith("tries.") else None
        state.memories.append(memory)


def _gain(play: QuestPlay, name: str) -> None:
    state, titles = play.state, play.rules.text.titles
    if name in state.has:
        return
    state.has[name] = _next_for_a_title(play) if name in titles else state.turn
    if name in titles:
        play.tell("title_gained", hero=state.heroes[state.has[name]].id, title=titles[name])


def _next_for_a_title(play: QuestPlay) -> int:
    """The seat with fewest titles; of those, the youngest, or else whoever has the turn."""
    state = play.state
    held = [seat for name, seat in state.has.items() if name in play.rules.text.titles]
    *others, mover = state.seats_after(state.turn)
    return min([mover, *others], key=lambda seat: (held.count(seat), state.heroes[seat].age or inf))


def heal_everyone(play: QuestPlay) -> None:
    if any(hero.hp < play.rules.hero_hp for hero in play.state.party):
        play.tell("all_healed")
    for hero in play.state.heroes:
        hero.hp = play.rules.hero_hp


def head_for(play: QuestPlay, branches: Sequence[Branch]) -> None:
    """Take the first branch that is open, or else the scene's own."""
    open_ways = (b.to for b in [*branches, *scene_of(play).next] if b.holds(partial(is_true, play)))
    play.state.heading = next(open_ways, None)


def conclude(play: QuestPlay, outcome: Outcome, key: str) -> None:
    apply(play, outcome, key)
    head_for(play, outcome.next)


def pass_turn(play: QuestPlay) -> None:
    state = play.state
    state.doing, state.choice, state.faces, state.fixed, state.hops = None, None, [], [], 0
    state.tried = 0
    state.pass_turn()


def is_leaving(play: QuestPlay) -> bool:
    return play.state.heading is not None


def enter(play: QuestPlay) -> None:
    """A scene's text and effects come only the first time."""
    state = play.state
    state.scene, state.heading = state.heading or state.scene, None
    state.hints = 0
    state.hops = 1 if is_new(play) else state.hops + 1
    scene = scene_of(play)
    state.picture = scene.picture or state.picture
    if state.scene in state.visited:
        return
    if scene.sound:
        play.tell("scene_sound", cue=scene.sound)
    if scene.tile:
        state.rooms += 1
        style(play).lay_out("tile_added")
        _bring_back_an_idea(play)
    apply(play, scene, "")
    _tell_moments(play, scene)


def _bring_back_an_idea(play: QuestPlay) -> None:
    state = play.state
    if state.coming_back and state.coming_back[1] <= state.turns_taken and not scene_of(play).fight:
        play.tell("comes_back", thing=Mention(words=state.coming_back[0]))
        state.coming_back = None


def _tell_moments(play: QuestPlay, scene: Scene) -> None:
    unused = dict(scene.moments)
    spare = list(unused.pop("anyone", []))
    seats = list(enumerate(play.state.heroes))
    # The written ones may run out, so each chapter starts one seat further on.
    first = (play.state.chapter - 1) % len(seats)
    for seat, hero in seats[first:] + seats[:first]:
        if hero.playing and scene.moments:
            if moment := unused.pop(hero.kind, None) or (spare and [spare.pop(0)]):
                passages.tell(play, moment, seat)
            else:
                play.events.append(Event.of("spare_moment", hero=hero.id))


def is_new(play: QuestPlay) -> bool:
    return play.state.scene not in play.state.visited


def mark_visited(play: QuestPlay) -> None:
    if is_new(play):
        play.state.visited.append(play.state.scene)


def move_on(play: QuestPlay) -> None:
    """Leave a scene that has nothing to ask, or nothing more."""
    scene = scene_of(play)
    mark_visited(play)
    head_for(play, scene.next or [b for _, outcome in scene.outcomes() for b in outcome.next])
    if _is_circling(play):
        play.state.heading = _way_out(play)


def _is_circling(play: QuestPlay) -> bool:
    return play.state.hops > len(play.state.visited)


def _way_out(play: QuestPlay) -> str | None:
    """The nearest new scene, whatever its conditions. The players have missed the only way on."""
    ahead = play.rules.text.reached_from(play.state.scene)
    return next((name for name in ahead if name not in play.state.visited), None)


def ends_chapter(play: QuestPlay) -> bool:
    return scene_of(play).is_last or (_is_circling(play) and not _way_out(play))


def hurry(play: QuestPlay) -> None:
    state = play.state
    if state.stop_at is None:
        state.stop_at = state.turns_taken + play.rules.quest.turns_when_hurried
    play.tell("hurrying")


def time_to_stop(play: QuestPlay) -> bool:
    state = play.state
    if state.stop_at is None or state.heading is None or state.heading in state.visited:
        return False
    coming = play.rules.text.scenes[state.heading]
    if coming.is_last:
        return False
    is_boss = coming.fight is not None and coming.fight.boss
    return bool(coming.rest) or is_boss or (state.turns_taken >= state.stop_at and not state.hops)


def clear_away(play: QuestPlay) -> None:
    """In a quest, monsters belong to their scene."""
    play.state.battle, play.state.monsters = None, []


def stop(play: QuestPlay) -> None:
    state = play.state
    state.stop_at = None
    clear_away(play)
    passages.tell(play, play.rules.text.scenes[str(state.heading)].rest)
    play.tell("stopped_for_today")


def resume(play: QuestPlay) -> None:
    play.tell("quest_resumed", goal=chapter_of(play).goal)
