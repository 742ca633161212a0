"""What a hero would do well to do. It orders the prompt, and answers "you choose"."""

from collections.abc import Iterator, Sequence

from assistant.game.moves import Command
from assistant.quest.missions import board, goals, turns
from assistant.quest.missions.assembly import KEEPSAKE
from assistant.quest.missions.rules import MissionPlay

_MOST_NAMED = 3
_LOW = 3  # health, at which a hero cannot run
_KEEPSAKE = Command.of("use", item=KEEPSAKE)


def _aims(play: MissionPlay) -> list[int]:
    """The rooms worth going to, the nearest first. Friends leave each other the nearer ones."""
    state = play.state
    ways = board.ways_from(state, board.here(state))
    if not (rule := goals.rule_of(play)):
        return [room for room in ways if turns.has_door(play, room)]
    others = [
        board.ways_from(state, board.room_of(state, s)) for s in state.seats_after(state.turn)[:-1]
    ]

    def rank(room: int) -> tuple[int, int]:
        return sum(len(way[room]) < len(ways[room]) for way in others), len(ways[room])

    return sorted(rule.aims(), key=rank)


def _best_first(play: MissionPlay) -> Iterator[Command]:
    state, here, aims = play.state, board.here(play.state), _aims(play)
    sure_hits = [Command("bribe"), Command("power"), _KEEPSAKE]
    is_low = state.hero.hp <= _LOW
    if state.task and here in aims[:1]:
        yield Command("task")
    if aims and aims[0] != here and not (state.moved and board.monsters_in(state, here)):
        yield Command.of("go", room=aims[0])
    if board.monsters_in(state, here):
        yield from sure_hits if state.task else ()
        yield Command("fight")
    yield from [Command("task")] if here in aims else ()
    yield Command("explore")
    yield from [_KEEPSAKE] if is_low and state.keepsake and state.keepsake.use == "heal" else ()
    yield from [Command("heal")] if is_low else ()
    yield from (Command.of("go", room=room) for room in aims[:1])
    yield from [Command("search")] if state.hero.treasure < play.rules.mission.bribe else ()
    yield Command("end_turn")


def best(play: MissionPlay, offers: Sequence[Command]) -> Command:
    return next(command for command in _best_first(play) if command in offers)


def named(play: MissionPlay, offers: Sequence[Command]) -> list[Command]:
    """The few moves that Raven says. A young child hears the best first; others must find it."""
    spare = [Command(name) for name in ("task", "fight", "power", "bribe", "explore")]
    ranked = [best(play, offers), *spare, *_best_first(play), Command("search")]
    few = [
        command
        for command in dict.fromkeys(ranked)
        if command in offers and command.name != "end_turn"
    ]
    few = few[:_MOST_NAMED]
    if not play.state.hero.is_young:
        few.sort(key=offers.index)
    may_end = len(few) < 2 or ranked[0].name == "end_turn"
    return [*few[: _MOST_NAMED - 1], Command("end_turn")] if may_end else few
