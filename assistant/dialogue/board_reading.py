"""Reads a line about a mission's board: a sentence or several, or else a checked guess."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from assistant.dialogue.state import DialogueState
from assistant.game.atlas import ABOUT
from assistant.game.moves import Command
from assistant.language.board_names import telling_words, word_lists
from assistant.language.board_sentences import BoardSentences
from assistant.language.commands import AMEND, Commands
from assistant.language.decision import decide
from assistant.language.matcher.context import Context
from assistant.language.matcher.matcher import MOST_WORDS
from assistant.language.people import take
from assistant.language.reading import Reading, kind_of
from assistant.language.typed import LONGEST_LINE, plain_words

_WORTH_ASKING = 0.5  # a probability at which Raven asks, and does not act
_MOST_CUTS = 3  # each costs a search of the templates
_DONE_IN_A_ROOM = ("fight", "search", "explore", "task")


def _has(words: str, listed: str) -> bool:
    return not {*word_lists()["words"][listed]}.isdisjoint(words.split())


def _cuts(line: str) -> Iterator[tuple[str, str]]:
    """The line in two, at each word that may join sentences. A reason is left out."""
    lists = word_lists()["words"]
    joiners = "|".join([*lists["because"], *lists["then"]])
    for found in re.finditer(rf"(?<!\bgo)(?<!\bwant)(?<!\bgoing) ({joiners}) ", line, re.I):
        is_reason = found[1].lower() in lists["because"]
        yield line[: found.start()], "" if is_reason else line[found.end() :]


@dataclass(frozen=True)
class BoardReader:
    sentences: BoardSentences

    @classmethod
    def at(cls, state: DialogueState, now: Context) -> Self | None:
        """None if the game has no atlas."""
        if not ((active := state.active) and (atlas := active.game.atlas(active.state))):
            return None
        # "No, the cellar" corrects no move if it follows "was that the hall?" or a miss.
        said = [] if state.question or state.attention.has_missed else active.last_commands()
        last = next((c for c in reversed(said) if c.name in ("go", "place")), None)
        return cls(BoardSentences(atlas, now.book, active.state.hero.named_in(ABOUT.name), last))

    def parse(self, line: str) -> Commands:
        is_short = len(line) <= LONGEST_LINE and len(line.split()) <= MOST_WORDS
        return self.sentences.parse(line) if is_short else ()

    def in_clauses(self, line: str, read: Callable[[str], list[Reading]]) -> Reading | None:
        """For "I go to the hall and fight": a sentence, and whatever `read` makes of the rest."""
        cuts = [*_cuts(line)][:_MOST_CUTS] if self.sentences.atlas.rooms else []
        for start, rest in cuts if len(line) <= LONGEST_LINE else ():
            if not (first := self.parse(start)) or first[-1].name not in ("go", "place"):
                continue
            if not rest:
                return Reading("move", first, 1.0, line, exact=True)
            decision = decide(read(rest))
            then = decision.reading
            if decision.action != "act" and _has(plain_words(rest), "not_going"):
                return None
            if then.kind == "withdrawal":
                return replace(then, words=line)
            if decision.action != "act":
                return Reading("move", first, _WORTH_ASKING, line)
            said = (*first, *self._following(first[-1], then))
            return Reading("move", said, then.probability, line, exact=then.exact)
        return None

    def _following(self, first: Command, then: Reading) -> Iterator[Command]:
        """In "go to Leo and heal him", it is Leo who is healed."""
        sentences, words = self.sentences, plain_words(then.words).split()
        there = [
            piece.about
            for piece in sentences.atlas.pieces
            if piece.about.has("hero") and piece.about != sentences.actor
            if first.number("room") in piece.rooms
        ]
        has_pronoun = not {*word_lists()["names"]["pronouns"]}.isdisjoint(words)
        for command in then.commands:
            if command != Command("heal") or not has_pronoun:
                yield from [command] if command != AMEND else []
            elif len(there) == 1:
                yield Command("heal", there[0].slots)

    def checked(self, guesses: list[Reading]) -> list[Reading]:
        """The matcher's guesses, put right where they rest on a board that it was not fitted on."""
        kept, line = [*map(self._checked, guesses)], guesses[0].words
        if decide(kept).action == "ignore" and (idea := self._as_an_idea(line)):
            return [Reading("idea", idea, 1.0, line)]
        return kept

    def _checked(self, guess: Reading) -> Reading:
        """Raven asks before it acts on a guess at a room."""
        atlas, said, words = self.sentences.atlas, guess.commands, plain_words(guess.words)
        if asked := self._question(guess, words):
            return replace(guess, kind="question", commands=(asked,))
        if said and said[0].name == "idea" and not telling_words(str(said[0].word("name"))):
            return replace(guess, kind="talk", commands=())
        if guess.kind != "move" or not atlas.is_turn:
            return guess
        named = self.sentences.rooms_named(words)
        doubted = replace(guess, probability=min(guess.probability, _WORTH_ASKING))
        if any(command.name == "go" for command in said):
            if not named and _has(words, "by_place") and not _has(words, "going"):
                return guess
            if _has(words, "going") and not _has(words, "not_going"):
                return doubted
            return replace(guess, kind="talk", commands=())
        # "Fight the wolf in the hall" is no fight with the one that is here.
        if said[0].name in _DONE_IN_A_ROOM and len(named) == 1 and atlas.here not in named:
            go = Command.of("go", room=min(named))
            return replace(doubted, commands=(go,) if said[0].name == "explore" else (go, *said))
        return guess

    def _question(self, guess: Reading, words: str) -> Command | None:
        """The story's text does not know where anyone is now, so the board answers."""
        is_for_the_story = [command.name for command in guess.commands] == ["story_question"]
        if not (self.sentences.atlas.rooms and _has(words.partition(" ")[0], "asking")):
            return None
        rooms, pieces = self.sentences.rooms_named(words), self.sentences.pieces_named(words)
        if not (is_for_the_story or (guess.kind == "talk" and rooms)):
            return None
        is_count = words.startswith("how many")
        if len(pieces) == 1 and (rooms or is_count or _has(words, "whereabouts")):
            return pieces[0].about.but(topic="where")
        is_about_me = words.split()[1:2] == ["i"] and len(rooms) == 1
        return ABOUT.but(topic="way", room=min(rooms)) if is_about_me else None

    def _as_an_idea(self, line: str) -> Commands:
        """The matcher knows an idea by its scene, and a turn on the board has none."""
        words = plain_words(line)
        is_ours = (
            words.startswith("i ") and self.sentences.atlas.is_turn and len(line) <= LONGEST_LINE
        )
        deeds = {verb: deed for deed, verbs in word_lists()["deeds"].items() for verb in verbs}
        deed = take(words.removeprefix("i "), deeds)[0]
        is_now = not _has(words, "not_going")
        return (Command.of("try", deed=deed, words=line),) if deed and is_ours and is_now else ()

    def within_the_turn(self, reading: Reading) -> Reading:
        """What was to follow a move that ends the turn must not fall to the next hero."""
        atlas, said = self.sentences.atlas, reading.commands
        if len(said) < 2 or said[0].name != "go" or not atlas.is_turn:
            return reading
        room = said[0].number("room")
        if room == atlas.here:
            return replace(reading, kind=kind_of(said[1:]), commands=said[1:])

        return reading if room in atlas.walkable else replace(reading, commands=said[:1])
