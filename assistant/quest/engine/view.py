"""A quest as the JSON and the screen show it."""

from assistant.game.engine import View, shown
from assistant.game.junior import fate, sidekick
from assistant.quest.engine import chapters, fights, prompts
from assistant.quest.engine.state import QuestPlay, as_junior, chapter_of, fight_of


def view(play: QuestPlay) -> View:
    state = play.state
    heroes = [_hero(play, seat) for seat, hero in enumerate(state.heroes) if hero.playing]
    fight = fight_of(play)
    monsters: list[dict[str, object]] = [
        {"monster": m.kind, "hp": m.hp, "max_hp": fights.most_hp(play, m)}
        | ({"label": fight.name} if fight and fight.name and m.number == 1 else {})
        for m in state.monsters
    ]
    foe = state.target if state.phase == "attacking" else None
    pet = sidekick.pet(as_junior(play))
    return View(heroes, monsters, {}, foe, _summary(play), _scene(play), pet)


def _hero(play: QuestPlay, seat: int) -> dict[str, object]:
    state, rules, hero = play.state, play.rules, play.state.heroes[seat]
    items = [item.name for name, item in rules.text.items.items() if state.has.get(name) == seat]
    return shown(hero, hp=hero.hp, max_hp=rules.hero_hp, treasure=hero.treasure) | {
        "dice": fate.dice_of(as_junior(play), hero),
        "defeats": len(hero.trophies),
        "items": items,
        "power": rules.quest.power_of(hero.kind).name,
        "power_ready": seat not in state.powers_used,
    }


def _summary(play: QuestPlay) -> dict[str, object]:
    """The JSON's `quest`."""
    state, chapter, fight = play.state, chapter_of(play), fight_of(play)
    return {
        "campaign": play.rules.quest_id,
        "chapter": state.chapter,
        "title": chapter.title,
        "goal": chapter.goal,
        "scene": state.scene,
        "boss": bool(fight and fight.boss),
        "ending": state.ending,
    }


def _scene(play: QuestPlay) -> dict[str, object]:
    """What only the screen shows."""
    state, quest = play.state, play.rules.text
    return {
        "quest": quest.title,
        "story_only": play.rules.story_only,
        "picture": state.picture,
        "progress": state.progress,
        "steps": len(chapter_of(play).progress),
        "treasure": chapters.purse(play),
        "chapters": [
            {"title": chapter.title, "picture": chapter.picture, "finished": n in state.finished}
            for n, chapter in enumerate(quest.chapters, 1)
        ],
        "items": [
            {"name": item.name, "picture": item.picture or name, "used": name in state.used}
            | {"hero": state.heroes[state.has[name]].id}
            for name, item in quest.items.items()
            if name in state.has
        ],
        "allies": [
            {"name": ally.name, "picture": ally.picture or name}
            for name, ally in quest.characters.items()
            if name in state.has
        ],
        "choices": [
            {"sentence": said[0], "picture": prompts.picture(play, command)}
            for command, said in prompts.wordings(play).items()
        ],
    }
