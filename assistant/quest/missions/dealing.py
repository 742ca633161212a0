"""Deals storylets: those whose conditions hold, least recently seen first."""

from collections.abc import Iterable
from functools import partial

from assistant.game.machine import any_play
from assistant.quest.engine.state import is_true
from assistant.quest.missions import assembly
from assistant.quest.missions.rules import EpisodePlay
from assistant.quest.missions.schema import Goal, Room, Twist

GUESTS = ("old_friend", "rival", "invention")


def in_order(play: EpisodePlay, table: str, names: Iterable[str]) -> list[str]:
    """Those never seen come first, and of those the family's own. Lots settle the rest."""
    seen, own = play.state.legacy.seen, play.rules.stock.own
    shuffled = sorted(names)
    play.state.lots(table).shuffle(shuffled)
    return sorted(shuffled, key=lambda n: (seen.get(f"{table}.{n}", 0), f"{table}.{n}" not in own))


def mark_seen(play: EpisodePlay, table: str, name: str) -> None:
    play.state.legacy.seen[f"{table}.{name}"] = play.state.legacy.episodes


def deal_plot(play: EpisodePlay) -> None:
    """Every board rule comes up before any comes again."""
    plots = assembly.plots(play.rules)
    if not play.rules.story_only:
        rules = {name: plot.rule for name, plot in plots.items() if isinstance(plot, Goal)}
        rule = play.state.parts["rule"] = in_order(play, "rules", set(rules.values()))[0]
        mark_seen(play, "rules", rule)
        plots = {name: plot for name, plot in plots.items() if rules[name] == rule}
    table = "tales" if play.rules.story_only else "goals"
    play.state.parts["plot"] = in_order(play, table, plots)[0]
    mark_seen(play, table, play.state.parts["plot"])


def _suits(play: EpisodePlay, storylet: Room | Twist) -> bool:
    """A tale offers two things at a time, and a riddle has three answers."""
    if play.rules.story_only and storylet.riddle:
        return False
    monsters = {"monsters"} if play.state.monsters else set()
    return storylet.holds(lambda name: name in monsters or is_true(any_play(play), name))


def deal_rooms(play: EpisodePlay, count: int) -> None:
    """A family's new room first, then the place's own, and then those that can be anywhere."""
    state, stock = play.state, play.rules.stock
    rooms, place = stock.storylets.rooms, state.parts["place"]
    fitting = (n for n, r in rooms.items() if place in (r.places or [place]) and _suits(play, r))

    def rank(name: str) -> tuple[bool, bool]:
        key = f"rooms.{name}"
        return key in state.legacy.seen or key not in stock.own, not rooms[name].places

    by_name: dict[str, str] = {}
    for name in sorted(in_order(play, "rooms", fitting), key=rank):
        by_name.setdefault(rooms[name].name.casefold(), name)
    by_name.pop(assembly.place_of(play).start.casefold(), None)
    first, *others = list(by_name.values())[:count]
    state.lots("order").shuffle(others)
    state.dealt = [first, *others]
    assembly.rebind(play)


def deal_twist(play: EpisodePlay, guest: str | None = None) -> list[str]:
    """The scene of a twist for this guest, or else of one with no guest, if any suits."""
    twists = play.rules.stock.storylets.twists
    wanted = {guest} if guest else set()
    fitting = [n for n, t in twists.items() if {*t.needs} & {*GUESTS} == wanted and _suits(play, t)]
    is_seen = partial(_is_seen, play)
    # What grows out of this episode's failures comes before what could happen any day.
    ranked = sorted(
        in_order(play, "twists", fitting), key=lambda n: is_seen(n) or not twists[n].needs
    )
    for name in ranked[:1]:
        mark_seen(play, "twists", name)
    return [f"twist_{name}" for name in ranked[:1]]


def _is_seen(play: EpisodePlay, twist: str) -> bool:
    return f"twists.{twist}" in play.state.legacy.seen


def deal_guest(play: EpisodePlay) -> list[str]:
    """The scene in which someone or something from an earlier day turns up, if there is any."""
    state, legacy = play.state, play.state.legacy
    here = set(state.ideas.values())
    roles = {name: str(who.role) for name, who in legacy.people.items() if name not in here}
    roles |= dict.fromkeys(legacy.inventions, "invention")
    if not roles:
        return []
    role = in_order(play, "roles", set(roles.values()))[0]
    name = in_order(play, "guests", (name for name in roles if roles[name] == role))[0]
    mark_seen(play, "roles", role)
    mark_seen(play, "guests", name)
    state.ideas[role] = name
    if role != "invention":
        state.guests[role] = legacy.people[name]
    assembly.rebind(play)
    return deal_twist(play, role)
