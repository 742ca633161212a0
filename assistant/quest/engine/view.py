"""A quest as the JSON and the screen show it."""

from assistant.game.junior import fate, sidekick
from assistant.game.machine import any_play
from assistant.game.view import Goal, Label, View, shown
from assistant.quest.engine import chapters
from assistant.quest.engine.state import QuestPlay, chapter_of, fight_of, scene_of
from assistant.quest.engine.styles import style


def view(play: QuestPlay) -> View:
    state, quest, chapter = play.state, play.rules.text, chapter_of(play)
    heroes = [_hero(play, seat) for seat, hero in enumerate(state.heroes) if hero.playing]
    fight = fight_of(play)
    monsters: list[dict[str, object]] = [
        {"monster": m.kind, "hp": m.hp, "max_hp": style(play).most_hp(m)}
        | ({"label": fight.name} if fight and fight.name and m.number == 1 else {})
        for m in state.monsters
    ]
    counted = style(play).counted
    places = filter(None, [state.picture, chapter.picture, "village"])
    goal = Goal(
        title=chapter.goal,
        steps=len(chapter.progress),
        done=state.progress,
        chapters=[
            Label(each.title, each.picture, done=number in state.finished)
            for number, each in enumerate(quest.chapters, 1)
        ],
        chapter=state.chapter,
    )
    return View(
        heroes,
        monsters,
        tallies={"treasure": chapters.purse(play)} if "treasure" in counted else {},
        foe=state.target if state.phase == "attacking" else None,
        sidekick=sidekick.pet(any_play(play)),
        counted=counted,
        scenery=[Label(quest.title, place) for place in places],
        goal=goal,
        friends=[
            Label(ally.name, ally.picture or name)
            for name, ally in quest.characters.items()
            if name in state.has
        ],
        kits={hero.id: _kit(play, seat) for seat, hero in enumerate(state.heroes)},
        quest=_summary(play),
    )


def label(play: QuestPlay) -> Label:
    command, quest = play.command, play.rules.text
    if command.name == "power":
        return _power(play, play.state.turn)
    if command.name == "choose":
        choice = scene_of(play).choices[str(command.word("option"))]
        return Label(picture=choice.picture or choice.do)
    if command.name in ("guess", "suggestion"):
        return Label(picture=command.word("name") or command.word("option"))
    if command.has("chapter"):
        chapter = quest.chapters[command.number("chapter") - 1]
        return Label(picture=chapter.picture or chapter.title, note=chapter.title)
    if name := command.word("item"):
        item = quest.items[name]
        price = style(play).price(item) if command.name == "buy" else 0
        return Label(picture=item.picture or name, cost={"treasure": price} if price else {})
    return Label()


def _power(play: QuestPlay, seat: int) -> Label:
    kind = play.state.heroes[seat].kind
    name = play.rules.quest.power_of(kind).name
    return Label(name, icon=f"power.{kind}", done=seat in play.state.powers_used)


def _kit(play: QuestPlay, seat: int) -> list[Label]:
    items = [
        Label(item.name, item.picture or name, done=name in play.state.used)
        for name, item in play.rules.text.items.items()
        if _holder(play, name) == seat
    ]
    return [_power(play, seat), *items]


def _holder(play: QuestPlay, item: str) -> int | None:
    """The seat of whoever has it. A hero who has left hands it on."""
    state, seat = play.state, play.state.has.get(item)
    return seat if seat is None or state.heroes[seat].playing else state.seats_after(seat)[0]


def _hero(play: QuestPlay, seat: int) -> dict[str, object]:
    state, rules, hero = play.state, play.rules, play.state.heroes[seat]
    items = [item.name for name, item in rules.text.items.items() if _holder(play, name) == seat]
    return shown(hero, hp=hero.hp, max_hp=rules.hero_hp, treasure=hero.treasure) | {
        "dice": fate.dice_of(any_play(play), hero),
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
