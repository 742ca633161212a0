"""Opening and closing a chapter, and the shop between two."""

from assistant.game.moves import Command, Refused
from assistant.quest.engine import passages, replays
from assistant.quest.engine.state import QuestPlay, chapter_of, record_of, scene_of
from assistant.quest.engine.styles import style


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
    state.picture, state.shopped, state.monsters = chapter.picture, False, []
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
    play.tell("chapter_won")
    if is_last(play):
        state.ending = scene_of(play).ending or state.scene
    elif wares := purchases(play):
        passages.tell(play, chapter.shop_say)
        for ware in wares:
            item = play.rules.text.items[str(ware.word("item"))]
            play.tell("for_sale", style(play).shop, item=item.name, price=item.price)
            play.events += [passages.event_for(play, item.about)] if item.about else []
    passages.tell(play, chapter.hook)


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


def check_purchase(play: QuestPlay) -> Command:
    if play.command not in purchases(play):
        raise Refused("choice_closed")
    price = style(play).price(play.rules.text.items[str(play.command.word("item"))])
    if price > purse(play):
        raise Refused("too_dear", price=price, treasure=purse(play))
    return play.command


def buy(play: QuestPlay) -> None:
    """The buyer pays what they can, and their friends pay the rest."""
    state, name = play.state, str(play.command.word("item"))
    item = play.rules.text.items[name]
    owed = style(play).price(item)
    for seat in [state.turn, *state.seats_after(state.turn)[:-1]]:
        paid = min(owed, state.heroes[seat].treasure)
        state.heroes[seat].treasure -= paid
        owed -= paid
    state.has[name], state.shopped = state.turn, True
    play.tell("bought", style(play).shop, item=item.name, treasure=purse(play))
    state.pass_turn()
