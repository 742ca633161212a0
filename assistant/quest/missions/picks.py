"""The children's three picks: who needs help, who the villain is, and where."""

from collections.abc import Mapping

from assistant.english import capitalised, without_article
from assistant.game.lore import Topic
from assistant.game.moves import Command, Event, Refused
from assistant.language.typed import plain_words
from assistant.quest.missions import assembly, dealing
from assistant.quest.missions.rules import EpisodePlay
from assistant.quest.missions.schema import Pick
from assistant.quest.missions.state import PARTS, Part

_OWN_WORDS = ("your ", "our ", "my ")


def part_asked(play: EpisodePlay) -> Part:
    return next(part for part in PARTS if part not in play.state.parts)


def is_pick(play: EpisodePlay) -> bool:
    return play.state.scene.startswith("pick_")


def _table(play: EpisodePlay) -> Mapping[str, Pick]:
    table: Mapping[str, Pick] = getattr(play.rules.stock.storylets, f"{part_asked(play)}s")
    return table


def offered(play: EpisodePlay) -> dict[Command, Pick]:
    table = _table(play)
    names = (name for name, pick in table.items() if not pick.stand_in)
    dealt = dealing.in_order(play, f"{part_asked(play)}s", names)
    chosen = [table[name] for name in dealt[: play.rules.quest.choices_offered]]
    return {Command.of("suggestion", option=pick.name): pick for pick in chosen}


def suggestions(play: EpisodePlay) -> list[Command]:
    return list(offered(play))


def wordings(play: EpisodePlay) -> dict[Command, list[str]]:
    return {command: _names(pick) for command, pick in offered(play).items()}


def _names(pick: Pick) -> list[str]:
    names = [pick.name, *pick.also]
    return list(dict.fromkeys([*names, *map(without_article, names)]))


def described(play: EpisodePlay) -> list[Topic]:
    """For a child who asks who one of those on offer is."""
    return [
        Topic(_names(pick), [Event("passage", {}, wordings=(pick.about,))])
        for pick in offered(play).values()
        if pick.about
    ]


def check_suggestion(play: EpisodePlay) -> Command:
    if play.command not in offered(play):
        raise Refused("choice_closed")
    return play.command


def keep(play: EpisodePlay) -> None:
    """A child may also ask by name for one that was not offered."""
    state, part, table = play.state, part_asked(play), _table(play)
    words = str(play.command.word("option") or play.command.word("name")).rstrip("?")
    by_name = {plain_words(without_article(p.name)): n for n, p in table.items() if not p.stand_in}
    if name := by_name.get(plain_words(without_article(words))):
        state.ideas[part] = table[name].name
        state.known += [part] if f"{part}s.{name}" in state.legacy.seen else []
    else:
        name = dealing.in_order(play, f"{part}s", (n for n in table if table[n].stand_in))[0]
        state.ideas[part] = _as_a_name(words)
    state.parts[part] = name
    dealing.mark_seen(play, f"{part}s", name)
    state.ideas["prize"] = assembly.pal_of(play).prize
    assembly.rebind(play)


def _as_a_name(words: str) -> str:
    """Returns "the dragon" for "a dragon", "your teddy" for "my teddy", and "Grandma"."""
    if owner := next((own for own in _OWN_WORDS if words.lower().startswith(own)), None):
        return f"your {words[len(owner) :]}"
    bare = without_article(words)
    return capitalised(words) if bare == words else f"the {bare}"
