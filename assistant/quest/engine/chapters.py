"""Opening and closing a chapter, and the shop between two."""

from assistant.game.moves import Command, Event, Refused
from assistant.quest.engine import passages, replays
from assistant.quest.engine.state import QuestPlay, chapter_of, record_of, scene_of
from assistant.quest.engine.styles import style
from assistant.quest.schema import Item


def open_chapter(play: QuestPlay) -> None:
    """Starts `state.chapter` afresh. What earlier chapters gave is kept."""
    state, quest = play.state, play.rules.text
    if "chapter" in state.settings:  # from the command line
        state.chapter = int(state.settings.pop("chapter"))
    chapter = chapter_of(play)
    state.starts = state.starts or [each.start for each in quest.chapters]
    replays.begin(play)
    state.begun = sorted({*state.begun, state.chapter})
    state.visited, state.chosen, state.used, state.powers_used = [], [], [], []
    state.progress = state.hops = state.fights = state.rooms = 0
    state.outcome = state.ending = state.stop_at = state.choice = state.doing = state.battle = None
    state.scene = state.heading = chapter.start
    state.picture, state.monsters, state.tried = chapter.picture, [], 0
    state.shopped = state.hook_due = False
    for hero in state.heroes:
        hero.hp, hero.trophies, hero.felled = play.rules.hero_hp, [], []
    style(play).lay_out("board_set")
    only = "only" if len(quest.chapters) == 1 else None
    play.tell("chapter_opens", only, chapter=state.chapter, title=chapter.title.rstrip(".?!"))
    passages.tell(play, chapter.previously)
    if record_of(play).paid:
        play.tell("treasure_paid")
    play.tell("goal_set", goal=chapter.goal)


def close_chapter(play: QuestPlay) -> None:
    state, chapter = play.state, chapter_of(play)
    state.outcome, state.stop_at, state.replaced = "won", None, None
    state.finished = sorted({*state.finished, state.chapter})
    record_of(play).told = [*state.visited, state.scene]
    play.tell("chapter_won")
    state.ending = (scene_of(play).ending or state.scene) if is_last(play) else None
    state.hook_due = True
    if not (wares := _affordable(play)):
        tell_hook(play)
        return
    passages.tell(play, chapter.shop_say)
    for item in wares:
        play.tell("for_sale", style(play).shop, item=item.name, price=item.price)
        play.events += [passages.event_for(play, item.about)] if item.about else []


def tell_hook(play: QuestPlay) -> None:
    if play.state.hook_due:
        passages.tell(play, chapter_of(play).hook)
    play.state.hook_due = False


def check_declining(play: QuestPlay) -> Command:
    if not play.state.hook_due:
        raise Refused("no_question")
    return play.command


def recap(play: QuestPlay) -> Event:
    chapter = chapter_of(play)
    facts = {"chapter": play.state.chapter, "title": chapter.title, "goal": chapter.goal}
    return Event("quest_recap", facts, play.state.outcome)


def is_last(play: QuestPlay) -> bool:
    return play.state.chapter == len(play.rules.text.chapters)


def is_whole(play: QuestPlay) -> bool:
    """Whether the ending has been reached, now or before a replay."""
    return len(play.rules.text.chapters) in play.state.finished


def check_next(play: QuestPlay) -> Command:
    if is_last(play):
        raise Refused("quest_over")
    return play.command


def advance(play: QuestPlay) -> None:
    play.state.chapter += 1


def check_chapter(play: QuestPlay) -> Command:
    if not 1 <= play.command.number("chapter") <= (most := len(play.rules.text.chapters)):
        raise Refused("no_such_chapter", most=most)
    return play.command


def go_to_chapter(play: QuestPlay) -> None:
    replays.abandon(play)
    play.state.chapter = play.command.number("chapter")


def rule_on_offer(play: QuestPlay) -> list[Command]:
    """Between two chapters, one rule for older children, unless it is already in use."""
    state, rules = play.state, list(play.rules.quest.growing_up.items())
    if not state.outcome or is_last(play) or not style(play).has_dice:
        return []
    name, value = rules[(state.chapter - 1) % len(rules)]
    return [] if state.settings[name] == value else [Command.of("set", setting=name, value=value)]


def purse(play: QuestPlay) -> int:
    return sum(hero.treasure for hero in play.state.party)


def purchases(play: QuestPlay) -> list[Command]:
    state = play.state
    if is_last(play) or not style(play).shop_is_open():
        return []
    return [Command.of("buy", item=name) for name in chapter_of(play).shop if name not in state.has]


def _affordable(play: QuestPlay) -> list[Item]:
    wares = (play.rules.text.items[str(command.word("item"))] for command in purchases(play))
    return [item for item in wares if style(play).price(item) <= purse(play)]


def check_purchase(play: QuestPlay) -> Command:
    """With no item named, it is for everything."""
    on_sale = [str(command.word("item")) for command in purchases(play)]
    wanted = [str(name) for name in play.command.every("item")] or on_sale
    if not wanted or not {*wanted} <= {*on_sale}:
        raise Refused("choice_closed")
    if len(wanted) > 1 and style(play).shop == "free":
        raise Refused("one_present")
    price = sum(style(play).price(play.rules.text.items[name]) for name in wanted)
    if price > purse(play):
        raise Refused("too_dear", "both" if wanted[1:] else None, price=price, treasure=purse(play))
    return Command.of("buy", item=tuple(wanted))


def buy(play: QuestPlay) -> None:
    """The buyer pays what they can, and their friends pay the rest."""
    state = play.state
    for name in map(str, play.command.every("item")):
        item = play.rules.text.items[name]
        owed = style(play).price(item)
        for seat in [state.turn, *state.seats_after(state.turn)[:-1]]:
            paid = min(owed, state.heroes[seat].treasure)
            state.heroes[seat].treasure -= paid
            owed -= paid
        state.has[name], state.shopped = state.turn, True
        play.tell("bought", style(play).shop, item=item.name, treasure=purse(play))
        state.pass_turn()
    if not _affordable(play):
        tell_hook(play)
