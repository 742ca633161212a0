"""Puts the storylets that have been picked and dealt together as a one-chapter quest."""

from collections.abc import Sequence
from typing import TypeVar

from assistant.english import without_article
from assistant.language.narrator import PLACEHOLDER
from assistant.pictures import picture_for
from assistant.quest.missions.rules import EpisodePlay, EpisodeRules
from assistant.quest.missions.schema import Goal, Named, Pal, Pick, Place, Plot, Storylets, Villain
from assistant.quest.missions.state import Episode
from assistant.quest.schema import Chapter, Character, Fact, Line, Quest, Scene, Term

P = TypeVar("P", bound=Pick)
KEEPSAKE = "keepsake"  # the id of the item that the heroes have brought
_MOST_KEPT = 16


def bound(rules: EpisodeRules, state: Episode) -> EpisodeRules:
    """The rules, with this episode's own quest."""
    key = (
        *state.parts.items(),
        *state.ideas.items(),
        *state.known,
        *state.dealt,
        state.keepsake and state.keepsake.name,
    )
    kept = rules.assembled
    if key not in kept:
        if len(kept) >= _MOST_KEPT:
            kept.clear()
        kept[key] = rules.model_copy(update={"text": _Assembly(rules, state).quest()})
    return kept[key]


def rebind(play: EpisodePlay) -> None:
    play.rules = bound(play.rules, play.state)


def _part(table: dict[str, P], state: Episode, part: str) -> P:
    """A stand-in takes over if the storylet has been removed."""
    return table.get(state.parts.get(part, "")) or next(p for p in table.values() if p.stand_in)


def pal_of(play: EpisodePlay) -> Pal:
    return _part(play.rules.stock.storylets.pals, play.state, "pal")


def villain_of(play: EpisodePlay) -> Villain:
    return _part(play.rules.stock.storylets.villains, play.state, "villain")


def place_of(play: EpisodePlay) -> Place:
    return _part(play.rules.stock.storylets.places, play.state, "place")


def plots(rules: EpisodeRules) -> dict[str, Plot]:
    storylets = rules.stock.storylets
    return dict(storylets.tales if rules.story_only else storylets.goals)


def plot_of(play: EpisodePlay) -> Plot:
    """If it has been removed, one with the same board rule takes over."""
    table, parts = plots(play.rules), play.state.parts
    return (
        table.get(parts["plot"]) or table.get(parts.get("rule", "")) or next(iter(table.values()))
    )


def picture_of(play: EpisodePlay, part: str, pick: Pick) -> str | None:
    """An invention is pictured by its own words, where they have a picture."""
    if part not in play.state.parts:
        return None
    own = picture_for(play.state.ideas[part]) if pick.stand_in or not pick.picture else None
    return own or pick.picture or play.state.ideas[part]


def _scene(*passages: Sequence[Line], **more: object) -> Scene:
    return Scene.model_validate({"say": [line for lines in passages for line in lines], **more})


def _term(names: Sequence[str], about: str, after: Sequence[str] = ()) -> Term:
    words = list(dict.fromkeys([*map(without_article, names)]))
    return Term(words=words, about=[Fact.model_validate({"say": about, "after": list(after)})])


class _Assembly:
    def __init__(self, rules: EpisodeRules, state: Episode) -> None:
        self._play = play = EpisodePlay(rules, state)
        self._state, self._storylets = state, rules.stock.storylets
        self._pal, self._villain, self._place = pal_of(play), villain_of(play), place_of(play)
        self._plot = plot_of(play)

    def quest(self) -> Quest:
        state, names = self._state, self._play.rules.stock.script.names
        kind, is_told = self._play.rules.quest_id, "place" in state.parts
        chapter = Chapter(
            title=self._plot.title if is_told else names[f"new_{kind}"],
            goal=self._filled(self._plot.goal) if is_told else names["pick_the_story"],
            start="pick_pal",
            picture=picture_of(self._play, "place", self._place),
        )
        return Quest.model_construct(
            title=names[f"book_of_{kind}s"],
            characters=self._characters(),
            items={KEEPSAKE: state.keepsake} if state.keepsake else {},
            glossary=self._glossary(),
            answers=self._plot.answers if is_told else {},
            chapters=[chapter],
            scenes=self._scenes() | _storylet_scenes(self._storylets, state.dealt),
        )

    def _filled(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda found: self._state.ideas.get(found[1], "you"), text)

    def _characters(self) -> dict[str, Character]:
        cast: dict[str, Pal | Villain] = {"pal": self._pal, "villain": self._villain}
        picked = {
            part: Character(
                name=self._state.ideas.get(part, who.name),
                voice=who.voice,
                picture=picture_of(self._play, part, who),
                chat=who.chat,
            )
            for part, who in cast.items()
        }
        guests = {
            role: Character(name=guest.name, voice=guest.voice, picture=guest.picture)
            for role, guest in self._state.guests.items()
        }
        return self._storylets.characters | picked | guests

    def _glossary(self) -> dict[str, Term]:
        ideas, rooms = self._state.ideas, self._storylets.rooms
        picks: dict[str, Named] = {"pal": self._pal, "villain": self._villain, "place": self._place}
        terms = {
            part: _term([ideas[part], *pick.also], pick.about)
            for part, pick in picks.items()
            if part in ideas and pick.about
        }
        if "prize" in ideas and self._pal.prize_about:
            terms["prize"] = _term([ideas["prize"]], self._pal.prize_about)
        for name in self._state.dealt:
            if (room := rooms.get(name)) and room.about:
                terms[f"room_{name}"] = _term([room.name], room.about, [f"room_{name}"])
        return terms | self._storylets.glossary

    def _intro(self, part: str, who: Pal | Villain) -> Sequence[Line]:
        return who.again if part in self._state.known and who.again else who.intro

    def _scenes(self) -> dict[str, Scene]:
        pal, villain, place, plot = self._pal, self._villain, self._place, self._plot
        there = picture_of(self._play, "place", place)
        of_pal = {"cast": "pal", "picture": picture_of(self._play, "pal", pal)}
        of_villain = {"cast": "villain", "picture": picture_of(self._play, "villain", villain)}
        finale = villain.finale or Scene()
        scenes = {
            "pick_pal": Scene(),
            "pick_villain": _scene(self._intro("pal", pal), **of_pal),
            "pick_place": _scene(self._intro("villain", villain), **of_villain),
            "opening": _scene(plot.opening, place.intro, memory=plot.memory, picture=there),
            **{f"clue_{n}": _scene(clue) for n, clue in enumerate(plot.clues)},
            "found": _scene(plot.found),
            "finale": finale.model_copy(update={"picture": of_villain["picture"]}),
            "thanks": _scene(pal.thanks, sound="cheer", **of_pal),
            "sleepy": _scene(place.sleepy, pal.sleepy, **of_pal),
        }
        if isinstance(plot, Goal):
            scenes["won"] = _scene(plot.won, memory=plot.won_memory, picture=there)
            scenes["helped"] = _scene(plot.helped, memory=plot.won_memory, picture=there)
            ending = plot.lost, villain.gloat, pal.comfort
            scenes["lost"] = _scene(*ending, memory=plot.lost_memory, **of_pal)
        return scenes


def _storylet_scenes(storylets: Storylets, dealt: Sequence[str]) -> dict[str, Scene]:
    """A room that has been removed stays on the board, with nothing in it."""
    rooms = {f"room_{name}": storylets.rooms.get(name) or Scene() for name in dealt}
    return rooms | {f"twist_{name}": twist for name, twist in storylets.twists.items()}
