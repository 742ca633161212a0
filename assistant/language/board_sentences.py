"""Reads one sentence about a mission's picks or board. grammars/en/board.toml has the templates."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import combinations
from typing import Any

from hassil import Intents, SlotList, TextSlotList, recognize_all

from assistant.game.atlas import ABOUT, Atlas, Piece
from assistant.game.moves import Command
from assistant.language import board_names, people
from assistant.language.board_names import telling_words, word_lists
from assistant.language.commands import AMEND, Commands
from assistant.language.grammar import command_of
from assistant.language.phrasebook import Phrasebook
from assistant.language.typed import as_name, plain_words

TASK = Command("task")
_SMALL_CHILDS_REFUSAL = re.compile(r"\bno go (?!to |into |in |back )")  # "no go kitchen"
_PIECES = ("who", "other", "at", "actor")  # the slots that take one
_MOST_INVENTED = 12  # words; the game says if they are too many for a name


@cache
def _intents(section: str) -> Intents:
    lists = word_lists()
    return Intents.from_dict(
        {
            "language": "en",
            "intents": {key: {"data": [{"sentences": s}]} for key, s in lists[section].items()},
            "expansion_rules": lists["parts"],
            "lists": {slot: {"wildcard": True} for slot in ("word", "idea")},
        }
    )


@lru_cache(maxsize=12)
def _slot_list(names: tuple[tuple[str, int], ...]) -> SlotList:
    return TextSlotList.from_tuples(names, allow_template=False)


@cache
def _phrases(listed: str) -> dict[str, str]:
    kinds = word_lists()[listed]
    return {phrase: kind for kind, phrases in kinds.items() for phrase in phrases}


def _trimmed(line: str) -> tuple[str, set[str]]:
    """Its plain words without the lead-in and the manners, and what kinds those were."""
    spelled, kinds = word_lists()["spelled_out"], set()
    text = " ".join(filter(None, (spelled.get(word, word) for word in plain_words(line).split())))
    while (taken := people.take(text, _phrases("before")))[0]:
        kind, text = taken
        kinds.add(str(kind))
    while manner := next((m for m in _phrases("after") if text.endswith(f" {m}")), None):
        text = text.removesuffix(f" {manner}")
        kinds.add(_phrases("after")[manner])
    return text, kinds


def _as_written(words: str, line: str) -> str:
    """The part of the line that has these plain words, with its capitals and apostrophes."""
    pieces = line.split()
    parts = (" ".join(pieces[start:end]) for start, end in combinations(range(len(pieces) + 1), 2))
    return next((part for part in parts if plain_words(part) == words.strip()), "")


@dataclass(frozen=True)
class BoardSentences:
    atlas: Atlas
    book: Phrasebook
    actor: Command  # names the hero whose turn it is
    last: Command | None = None  # the move just made, if it named a room

    @cached_property
    def _lists(self) -> dict[str, SlotList]:
        rooms = tuple(self.atlas.rooms)
        tables = {
            ("room", "beside", "wrong"): board_names.of_rooms(rooms),
            ("plain",): board_names.plainly_rooms(rooms),
            _PIECES: board_names.of_pieces(self.atlas.pieces, self.book),
        }
        return {slot: _slot_list((*tables[slots].items(),)) for slots in tables for slot in slots}

    def parse(self, line: str) -> Commands:
        """The commands of a line that is one whole sentence."""
        atlas, (text, leads) = self.atlas, _trimmed(line)
        if _SMALL_CHILDS_REFUSAL.search(plain_words(line)):
            return ()
        if text and atlas.is_turn and not atlas.is_laden and self._is_task(text):
            return (TASK,)
        sections = {
            "on_a_turn": atlas.is_turn,
            "with_a_board": atlas.rooms,
            "in_a_story": True,
            "at_a_pick": atlas.picks,
        }
        for section in (section for section, applies in sections.items() if applies and text):
            for key, slots in self._matches(text, section):
                command = command_of(key)
                if command.name == "idea":
                    said = self._pick(command, _as_written(slots["idea"], line))
                elif command.name == "story_question":
                    said = (command.but(words=line),)
                else:
                    said = self._meaning(command, slots)
                if said and said[0].name == "place":
                    return _as_a_correction(said, text, leads)
                if said:
                    return self._as_a_repair(said, leads, slots, key)
        return ()

    def rooms_named(self, words: str) -> set[int]:
        names = board_names.plainly_rooms(tuple(self.atlas.rooms))
        return {room for name, room in names.items() if f" {name} " in f" {words} "}

    def pieces_named(self, words: str) -> list[Piece]:
        """Those that are named, and not by a word such as "it"."""
        pieces, vague = self.atlas.pieces, {*word_lists()["names"]["pronouns"], "i", "me"}
        names = board_names.of_pieces(pieces, self.book).items()
        found = {
            place for name, place in names if name not in vague and f" {name} " in f" {words} "
        }
        return [
            pieces[place] for place in sorted(found) if pieces[place].about.word("who") != "heroes"
        ]

    def _matches(self, text: str, section: str) -> Iterator[tuple[str, dict[str, Any]]]:
        found = [
            (match.intent.name, {slot: each.value for slot, each in match.entities.items()})
            for match in recognize_all(text, _intents(section), slot_lists=self._lists)
        ]
        # A piece's name beats another name for a room, and any known word beats an unknown one.
        yield from sorted(found, key=lambda each: ("word" in each[1], "room" in each[1]))

    def _meaning(self, command: Command, slots: Mapping[str, Any]) -> Commands:
        if " " in slots.get("word", "").strip():
            return ()
        pieces = {slot: self.atlas.pieces[slots[slot]] for slot in _PIECES if slot in slots}
        room = slots.get("room", slots.get("plain", next(iter(command.every("room")), None)))
        if (actor := pieces.pop("actor", None)) and actor.about != self.actor:
            return (Command("whose_turn"),) if actor.about.has("hero") else ()
        if at := pieces.pop("at", None):
            if not at.rooms:
                return (at.about.but(topic="where"),)
            elsewhere = [each for each in at.rooms if each != self.atlas.here]
            room = [*(elsewhere if command.name == "go" else ()), *at.rooms][0]
        command = command.but(room=room, beside=slots.get("beside"))
        if command.name == "place":
            return self._placed(pieces.values(), self.atlas.here if room is None else room)
        if command.name == "go":
            return self._gone(command, is_by_name=at is None and "word" not in slots)
        if command.has("beside") and command.number("beside") == room:
            return ()
        return (command.but(**dict(pieces["who"].about.slots)) if "who" in pieces else command,)

    def _placed(self, pieces: Iterable[Piece], room: int) -> Commands:
        """Only figures can be moved. Of anything else, Raven says where it is."""
        said: list[Command] = []
        for piece in pieces:
            if piece.about.word("who") == "heroes":
                said += [each.about for each in self.atlas.pieces if each.about.has("hero")]
            elif piece.about.has("hero") or piece.about.has("monster"):
                said.append(piece.about.but(who=None))
            else:
                return (piece.about.but(topic="is_in", room=room),)
        return tuple(Command("place", each.slots).but(room=room) for each in said)

    def _gone(self, go: Command, *, is_by_name: bool) -> Commands:
        """In a scene, "jump in the pool" is more likely one of its choices."""
        atlas, then = self.atlas, go.word("then")
        if go.has("laden") and not atlas.is_laden:  # it must first be picked up, or led
            return (TASK,) if atlas.task else ()
        is_here, go = go.number("room") == atlas.here, Command.of("go", room=go.number("room"))
        if not atlas.is_turn:
            return (go,) if is_by_name and not is_here else ()
        if then == "look":
            then = "task" if atlas.task and self._is_task("look in here") else "search"
        if then == "explore":
            return (Command(then),) if is_here else (go,)
        return (*([] if is_here else [go]), Command(then)) if then else (go,)

    def _as_a_repair(
        self, said: Commands, leads: set[str], slots: Mapping[str, Any], key: str
    ) -> Commands:
        """After a move to a room, "no, the cellar" takes its place."""
        last, first = self.last, said[0]
        if first.name != "go":
            return said
        if not last:  # the move that is taken back led to a roll or a scene
            return (AMEND, *said) if "meant" in leads and not self.atlas.is_turn else said
        is_bare = "repair" in key
        denies = slots.get("wrong") == last.number("room")
        if not (denies or "meant" in leads or (is_bare and "no" in leads)):
            return said
        return (AMEND, last.but(room=first.number("room")) if is_bare else first, *said[1:])

    def _is_task(self, text: str) -> bool:
        """Whether it is one of the task's verbs and objects, with only small words round them."""
        lists, wordings = word_lists()["task"], [*map(board_names.bare, self.atlas.task)]
        verbs = {wording.split(" ")[0] for wording in wordings}
        verbs = verbs.union(*(group for group in lists["verbs"] if verbs.intersection(group[:2])))
        verbs -= {*lists["no_verbs"]}
        names = [*(w.partition(" ")[2] for w in wordings), *self.atlas.task_objects]
        objects = {word for name in names for word in telling_words(name)}
        objects |= {*self.atlas.task_objects} & {*word_lists()["names"]["pronouns"]}
        objects |= {*lists["places"]} if "look" in verbs else set()
        allowed = {*" ".join(wordings).split(), *objects, *lists["small_words"]}
        if verbs.isdisjoint(text.split()):
            return False
        deeds = (slots["idea"].split() for _, slots in self._matches(text, "a_deed"))
        return any(
            verb in verbs and objects.intersection(more) and allowed.issuperset(more)
            for verb, *more in deeds
        )

    def _pick(self, frame: Command, idea: str) -> Commands:
        """One of those on offer, if the words add nothing to its names; or else an invention."""
        own, said = set(telling_words(idea)), plain_words(idea).split()
        if not own or len(said) > _MOST_INVENTED:
            return ()
        lists = word_lists()["names"]
        is_person = said in [[title] for title in people.word_lists()["titles"]]
        if frame.has("whole") and not (said[0] in lists["before_an_invention"] or is_person):
            return ()
        if not {*lists["no_invention"]}.isdisjoint(said):
            return ()
        for pick, names in () if said[0] in ("my", "our") else self.atlas.picks.items():
            if own <= {word for name in names for word in telling_words(name)}:
                return (pick,)
        return (Command.of("idea", name=as_name(idea).rstrip("?")),)


def _as_a_correction(said: Commands, text: str, leads: set[str]) -> Commands:
    """At home, "it's in the kitchen" is seldom about a monster."""
    if text.split()[0].removesuffix("s") in word_lists()["names"]["pronouns"]:
        return ()
    return (question_about(said[0]),) if "unsure" in leads else said


def question_about(claim: Command) -> Command:
    """What is asked by a move or a correction that has the form of a question."""
    topic = {"go": "way", "place": "is_in"}.get(claim.name, "joins")
    return Command(ABOUT.name, claim.slots).but(topic=topic)
