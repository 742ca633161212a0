"""Who and what can be spoken of in a mission or a tale, and where each is known to be."""

from collections.abc import Iterable, Iterator

from assistant.game.atlas import ABOUT, Atlas, Names, Piece
from assistant.game.machine import any_play
from assistant.language.board_names import telling_words, word_lists
from assistant.quest.missions import assembly, board, goals, helpers, turns
from assistant.quest.missions.board_rule import goal_of
from assistant.quest.missions.rules import EpisodePlay, MissionPlay
from assistant.quest.missions.state import START, VILLAIN


def _listed(key: str) -> Names:
    return tuple(word_lists()["names"][key])


def _names(play: EpisodePlay, part: str) -> Names:
    """Only those that the players have been told."""
    if not (name := play.state.ideas.get(part)):
        return ()
    also = {"pal": assembly.pal_of(play).also, "villain": assembly.villain_of(play).also}
    usual = _listed(part) if part in word_lists()["names"] else ()
    return (name, *also.get(part, ()), *usual, *telling_words(name)[-1:])


def cast(play: EpisodePlay) -> list[Piece]:
    return [Piece(ABOUT.but(who=part), _names(play, part)) for part in ("villain", "pal", "prize")]


def with_board(play: MissionPlay) -> Atlas:
    state, here, task = play.state, board.here(play.state), play.state.task
    ways, reach = board.ways_from(state, here), turns.walking_reach(play)
    pieces = [*_heroes(play), *_of_the_story(play), *_monsters(play)]
    marked = [piece for piece in pieces if piece.about.word("who") in _marked(play)]
    is_clear = not board.monsters_in(state, here)
    objects = [name for piece in marked for name in piece.names if name not in _listed("pronouns")]
    return Atlas(
        pieces=pieces,
        rooms=[_room_names(play, room) for room in range(len(state.tiles))],
        here=here,
        is_turn=state.phase == "turn",
        walkable=[r for r in ways if not state.fought and board.walk(state, r, reach) == r],
        task=tuple(goal_of(play).task) if task else (),
        is_laden=task is not None and task.carrier == state.turn,
        task_objects=(*objects, *(_listed("pronouns") if is_clear else ())),
    )


def _room_names(play: MissionPlay, number: int) -> Names:
    tile = play.state.tiles[number]
    if number == START:
        return (tile.name, *_listed("start"), *_listed("also_the_start"))
    room = play.rules.stock.storylets.rooms.get(tile.scene.removeprefix("room_"))
    return (tile.name, *(room.also if room else ()))


def _nearest_first(play: MissionPlay, rooms: Iterable[int]) -> list[int]:
    wanted = set(rooms)
    return [room for room in board.ways_from(play.state, board.here(play.state)) if room in wanted]


def _heroes(play: MissionPlay) -> Iterator[Piece]:
    state = play.state
    for seat in state.seats_after(state.turn):
        hero = state.heroes[seat]
        names = (*filter(None, [hero.name]), *(_listed("me") if seat == state.turn else ()))
        yield Piece(hero.named_in(ABOUT.name), names, [board.room_of(state, seat)])
    rooms = _nearest_first(play, board.occupied(state))
    yield Piece(ABOUT.but(who="heroes"), _listed("heroes"), rooms)


def _marked(play: MissionPlay) -> set[str]:
    """The parts that are in the task's rooms. What is hidden could be any of them."""
    rule = goals.rule_of(play)
    return (
        set()
        if not rule
        else {"task", rule.marked_by}
        if rule.marked_by
        else {"task", "pal", "prize"}
    )


def _of_the_story(play: MissionPlay) -> Iterator[Piece]:
    state, task, marked = play.state, play.state.task, _marked(play)
    marks = _nearest_first(play, task.marks) if task and task.secret is None else []
    is_clear = not board.monsters_in(state, board.here(state))
    figure = next((monster for monster in state.monsters if monster.number == VILLAIN), None)
    for piece in cast(any_play(play)):
        part, names = piece.about.word("who"), piece.names
        if part == "villain" and figure:
            yield Piece(piece.about.but(monster=figure.kind), names, [board.lair(state, figure)])
            continue
        names += _listed("thief") if part == "villain" else ()
        names += _listed("pronouns") if part in marked and is_clear else ()
        yield Piece(piece.about, names, marks if part in marked else ())
    if task:
        things = (telling_words(said.partition(" ")[2])[-1:] for said in goal_of(play).task[:1])
        nouns = [form for noun in things for word in noun for form in (word, f"{word}s")]
        held = _nearest_first(play, task.holders) if task.secret is None else []
        yield Piece(ABOUT.but(who="task"), tuple(nouns), [*marks, *held])


def _monsters(play: MissionPlay) -> Iterator[Piece]:
    """Every kind in the box, so that Raven can say that it is not on the board."""
    state = play.state
    nearest = [monster.kind for monster in helpers.on_the_board(play)]
    usual = [*nearest, assembly.villain_of(any_play(play)).helpers][0]
    for kind in dict.fromkeys([usual, *play.rules.monsters]):
        rooms = [board.lair(state, monster) for monster in state.monsters if monster.kind == kind]
        names = (*_listed("helper"), *_listed("pronouns")) if kind == usual else ()
        yield Piece(ABOUT.but(monster=kind), names, _nearest_first(play, rooms) if rooms else ())
