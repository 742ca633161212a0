"""What comes of a child's own idea: the scene's result for it, or else a general one."""

from dataclasses import replace

from assistant.game.lore import CREATURE, general_result
from assistant.game.moves import Command, Event, Mention, Refused
from assistant.quest.engine import choices, fights, passages, scenes
from assistant.quest.engine.state import Memory, QuestPlay, scene_of
from assistant.quest.schema import Try

GENERAL = "tried"  # the key of a memory that no scene has an outcome for
_KIND_DEEDS = ("give", "feed", "hug", "sing", "help", "build")


def open_tries(play: QuestPlay) -> dict[str, Try]:
    state = play.state
    tries = scene_of(play).tries if state.phase in ("choosing", "fighting", "riddle") else {}
    return {n: way for n, way in tries.items() if f"{state.scene}.tries.{n}" not in state.chosen}


def company(play: QuestPlay) -> list[str]:
    """The characters who are there: the scene's own, and then the heroes' friends."""
    quest, scene = play.rules.text, scene_of(play)
    lines = [line for line in scene.say if not line.is_conditional]
    speakers = [quest.spoken_by(text)[0] for line in lines for text in line.say]
    there = [*scene.cast, *speakers, *play.state.has]
    return [name for name in dict.fromkeys(there) if name in quest.characters and name]


def creature(play: QuestPlay) -> Mention | None:
    scene = scene_of(play)
    if scene.creature:
        return Mention(words=scene.creature)
    return passages.foe(play) if scene.fight else None


def check(play: QuestPlay) -> Command:
    command = play.command
    if command.has("way") and command.word("way") not in open_tries(play):
        raise Refused("choice_closed")
    return command


def _way(play: QuestPlay) -> Try | None:
    return scene_of(play).tries.get(play.command.word("way") or "")


def solves(play: QuestPlay) -> bool:
    way = _way(play)
    return way is not None and way.solves


def _begin(play: QuestPlay, way: Try) -> str:
    """Returns the key of the try."""
    state, key = play.state, f"tries.{play.command.word('way')}"
    state.chosen.append(f"{state.scene}.{key}")
    state.thing = play.command.word("thing") or next((f"the {t}" for t in way.things), None)
    return key


def solve(play: QuestPlay) -> None:
    way = scene_of(play).tries[str(play.command.word("way"))]
    play.tell("idea_works")
    if not play.state.battle:
        scenes.conclude(play, way, _begin(play, way))
        return
    fights.resolve(play, way, _begin(play, way))
    if not (way.next or way.hits):
        play.state.monsters = []


def react(play: QuestPlay) -> None:
    """Tells a result that leaves the choice open."""
    state, command = play.state, play.command
    state.tried += 1
    if way := _way(play):
        scenes.apply(play, way, _begin(play, way))
        return
    memory = Memory(chapter=state.chapter, scene=state.scene, outcome=GENERAL, seat=state.turn)
    memory.deed, memory.thing, memory.who = map(command.word, ("deed", "thing", "who"))
    memory.picture = state.picture
    play.events.append(told(play, "tried", memory))
    kept = [m for m in state.memories if (m.chapter, m.outcome) == (state.chapter, GENERAL)]
    is_new = all((m.deed, m.thing) != (memory.deed, memory.thing) for m in kept)
    if is_new and len(kept) < play.rules.quest.ideas_kept:
        state.memories += [memory] if memory.thing or memory.deed in _KIND_DEEDS else []
    if memory.thing and not state.coming_back:
        state.coming_back = memory.thing, state.turns_taken + play.rules.quest.turns_to_come_back


def told(play: QuestPlay, event: str, memory: Memory) -> Event:
    """A general result, as it happens or as the storybook retells it."""
    who = creature(play) if memory.who == CREATURE else None
    if character := play.rules.text.characters.get(memory.who or ""):
        who = Mention(words=character.name)
    hero = play.state.heroes[memory.seat].id
    result = general_result(event, str(memory.deed), hero, memory.thing, who)
    return replace(result, featured="creature" if character else None)


def is_last(play: QuestPlay) -> bool:
    """Whether this idea uses up the turn."""
    return play.state.tried + 1 >= play.rules.quest.ideas_in_a_turn


def choose_for_them(play: QuestPlay) -> None:
    """Moves the story on, by a choice that needs no roll if there is one."""
    open_choices = choices.open_choices(play)
    name = min(open_choices, key=lambda name: open_choices[name].fail is not None)
    play.tell("idea_leads_on", choice=open_choices[name].do)
    play.command = Command.of("choose", option=name)
    choices.choose(play)


def give_up_riddle(play: QuestPlay) -> None:
    play.tell("ideas_end_riddle")
    choices.give_answer(play)
