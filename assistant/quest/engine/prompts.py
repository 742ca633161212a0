"""What a quest asks for next, and the sentences that answer it."""

from collections.abc import Iterator, Sequence

from assistant.english import without_article
from assistant.game.junior import fate
from assistant.game.machine import any_play
from assistant.game.moves import Command, Event
from assistant.quest.engine import chapters, choices
from assistant.quest.engine.state import QuestPlay, scene_of
from assistant.quest.engine.styles import style

Wordings = Iterator[tuple[Command, list[str]]]
_WANTING = ("get", "can we get", "can we have", "can we buy")
_LEADS = ("is it", "it's")


def wordings(play: QuestPlay) -> dict[Command, list[str]]:
    """The sentences of this scene or shop alone, the plainest first."""
    match play.state.phase:
        # They stay the same for the whole scene, as the listener is slow to take new ones.
        case "choosing" | "trying" | "fighting" | "attacking":
            return dict(_choices(play)) | dict(_items(play))
        case "riddle":
            return dict(_guesses(play))
        case "idea":
            return {c: _bare_too([str(c.word("option"))]) for c in choices.suggestions(play)}
        case "over":
            return dict(_wares(play))
        case "resting":
            return {Command("carry_on"): ["carry on", "continue the quest"]}
    return {}


def _choices(play: QuestPlay) -> Wordings:
    for name, choice in scene_of(play).choices.items():
        yield Command.of("choose", option=name), [choice.do, *choice.also]


def _items(play: QuestPlay) -> Wordings:
    for name, item in play.rules.text.items.items():
        if name in play.state.has and play.state.battle:
            yield Command.of("use", item=name), [f"use the {item.name}", f"the {item.name}"]


def _guesses(play: QuestPlay) -> Wordings:
    riddle = choices.riddle_of(play)
    for answers in [riddle.answers, *([wrong] for wrong in riddle.wrong)]:
        led = [f"{lead} {answer}" for lead in _LEADS for answer in answers]
        yield Command.of("guess", name=answers[0]), [*_bare_too(answers), *led]


def _wares(play: QuestPlay) -> Wordings:
    verbs = ("take", "buy") if style(play).shop == "free" else ("buy", "take")
    for command in chapters.purchases(play):
        item = play.rules.text.items[str(command.word("item"))].name
        yield command, [*(f"{verb} the {item}" for verb in verbs), f"the {item}", item]
    if len(chapters.purchases(play)) > 1:
        yield Command("buy"), [f"{verb} both" for verb in (*verbs, *_WANTING)] + ["both"]


def _bare_too(sentences: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([*sentences, *map(without_article, sentences)]))


def prompt(play: QuestPlay, offers: Sequence[Command]) -> Event:
    state, own = play.state, wordings(play)
    labels = tuple(own[command][0] for command in offers if command in own)
    facts: dict[str, object] = {"hero": state.hero.id, "choices": labels}
    match state.phase:
        case "fighting":
            return _in_a_fight(play, offers)
        case "riddle":
            has_hint = choices.has_hints(play)
            alone = has_hint and not state.hints and not state.hero.is_young
            return Event("ask_riddle", facts, "open" if alone or len(labels) < 2 else None)
        case "over":
            return _between_chapters(play, offers, labels)
    return Event(f"ask_{state.phase}", facts)


def _in_a_fight(play: QuestPlay, offers: Sequence[Command]) -> Event:
    """The scene's own choices, and the one other move most worth naming. Help lists them all."""
    state, own, items = play.state, wordings(play), play.rules.text.items
    named = [own[command][0] for command in offers if command.name == "choose"]
    if not style(play).has_dice:
        return Event.of("ask_choosing", hero=state.hero.id, choices=tuple(named))
    if not state.hero.hp:
        return Event.of("ask_tired", hero=state.hero.id, hp=0)
    ideas = {c.name: c.name for c in offers if c.name in ("power", "together", "heal")}
    ideas |= {f"{items[str(c.word('item'))].use}_item": own[c][0] for c in offers if c.has("item")}
    weakest = min(hero.hp for hero in state.party)
    order = ["heal_item", "heal"] if 2 * weakest < play.rules.hero_hp else []
    if state.monsters[0].hp > 1 or not named:
        usual = ["power", "hit_item", "together", "shield_item"]
        # Start further along each round, so that every one gets named.
        start = (state.battle.turns if state.battle else 0) // len(state.party) % len(usual)
        order += usual[start:] + usual[:start]
    best = next((key for key in order if key in ideas), None)
    extra = [_said(play, ideas[best])] if best else [] if named else ["shoot"]
    facts: dict[str, object] = {"hero": state.hero.id, "choices": ("fight", *named, *extra)}
    if state.battle and state.fights == 1 and state.battle.turns < len(state.party):
        return Event("ask_first_move", facts | {"steps": fate.steps(any_play(play), state.hero)})
    return Event("ask_move", facts, best)


def _said(play: QuestPlay, move: str) -> str:
    """The script's `names` give the words for "together"."""
    if move == "power":
        return f"use your {play.rules.quest.power_of(play.state.hero.kind).name}"
    return move


def _between_chapters(play: QuestPlay, offers: Sequence[Command], wares: tuple[str, ...]) -> Event:
    if chapters.is_last(play):
        return Event.of("ask_quest_over")
    facts = {"hero": play.state.hero.id, "choices": wares, "treasure": chapters.purse(play)}
    if wares and play.state.hook_due:
        return Event("ask_shop", facts, style(play).shop)
    rule = next((command.word("setting") for command in offers if command.name == "set"), None)
    return Event("ask_next_chapter", facts, rule)
