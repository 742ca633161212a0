"""From words to commands: an exact sentence if it is one, else the matcher's best reading."""

import re
from collections.abc import Iterable
from dataclasses import replace

from assistant.dialogue.board_reading import BoardReader
from assistant.dialogue.dictation import dictated
from assistant.dialogue.state import DialogueState
from assistant.game.dice import D20
from assistant.game.moves import Command
from assistant.language import open_sentences
from assistant.language.asking import as_asked
from assistant.language.commands import COMMANDS, Commands, Kind
from assistant.language.matcher.context import Context
from assistant.language.matcher.matcher import Matcher
from assistant.language.matcher.tokens import mentions, tokenize
from assistant.language.phrasebook import Phrasebook
from assistant.language.reading import Cost, Reading, kind_of
from assistant.language.typed import LONGEST_LINE


class Reader:
    """Reads utterances at one moment of the dialogue. Any thread may use it."""

    def __init__(self, state: DialogueState, matcher: Matcher | None) -> None:
        self._matcher = matcher
        self._context = context(state)
        self._book: Phrasebook = state.book
        self._in_play = state.active is not None and not state.active.finished
        self._question = state.question
        self._table = _table(state, self._context)
        self._board = BoardReader.at(state, self._context)

    def read(self, transcripts: Iterable[tuple[str, float]]) -> list[Reading]:
        """The readings of one utterance, the likeliest first.

        Each transcript comes with the probability that these were the words.
        """
        found: dict[tuple[str, Commands], Reading] = {}
        for words, chance in sorted(transcripts, key=lambda transcript: -transcript[1]):
            for reading in self._readings(words):
                # One question, heard in two ways, is still one question.
                key = (reading.kind, tuple(c.but(words=None) for c in reading.commands))
                first = found.get(key, replace(reading, probability=0.0))
                total = first.probability + chance * reading.probability
                found[key] = replace(first, probability=total)
        return sorted(found.values(), key=lambda reading: -reading.probability)

    def _readings(self, words: str) -> list[Reading]:
        readings = self._unchecked(words)
        return [self._board.within_the_turn(each) for each in readings] if self._board else readings

    def _unchecked(self, words: str) -> list[Reading]:
        said = as_asked(words, self._exactly(words))
        if self._board and said == (Command("fight"),):  # "get it" may be the key, and no monster
            said = self._board.parse(words) or said
        # With no sidekick to do it, "I dance" is a child's own idea.
        is_idea = said and said[0].name == "trick" and said[0] not in self._context.offered
        if said and not (is_idea and self._board and self._matcher):
            return [Reading(kind_of(said), said, 1.0, words, exact=True, cost=self._cost(said))]
        if self._board and (reading := self._board.in_clauses(words, self._unchecked)):
            return [self._priced(reading)]
        if self._matcher is None:
            said = dictated(words, self._context)
            return [Reading(kind_of(said), said, 1.0, words)]
        guesses = self._matcher.match(words, self._context)
        guesses = self._board.checked(guesses) if self._board else guesses
        priced = [self._priced(guess) for guess in guesses]
        # However sure the network is, a sentence with a "not" in it never gives consent.
        is_negated = mentions(tokenize(words[:LONGEST_LINE]), "negations")
        return [each for each in priced if not (is_negated and each.cost is Cost.CONSENT)]

    def _exactly(self, words: str) -> Commands:
        # "The wolf" may be a target, and "Mia" the name of a hero at the table.
        is_answer = self._context.asked == "ask_portrait"
        answer = open_sentences.parse(words, self._table) if is_answer else ()
        return (
            answer
            or self._book.parse(words)
            or open_sentences.parse(words, self._table)
            or self._book.parse(self._with_classes(words))
            or (self._board.parse(words) if self._board else ())
        )

    def _priced(self, guess: Reading) -> Reading:
        said = as_asked(guess.words, guess.commands)
        kind = guess.kind if said == guess.commands else kind_of(said)
        return replace(guess, kind=kind, commands=said, cost=self._cost(said))

    def _with_classes(self, text: str) -> str:
        for hero in (hero for hero in self._context.heroes if hero.name):
            text = re.sub(
                rf"(?<!\w){re.escape(str(hero.name))}(?!\w)", f"the {hero.id}", text, flags=re.I
            )
        return text

    def _cost(self, commands: Commands) -> Cost:
        if not commands or COMMANDS[commands[0].name].kind is Kind.QUESTION:
            return Cost.SLIGHT
        if kind_of(commands) == "idea":
            return Cost.IDEA
        question = self._question
        is_asked = self._in_play and question and COMMANDS[question.about.name].grave
        if is_asked and question and question.is_agreed_by(commands[0]):
            return Cost.CONSENT
        leaves = any(COMMANDS[c.name].grave and not COMMANDS[c.name].confirm for c in commands)
        return Cost.GAME if leaves and self._in_play else Cost.MOVE


def _table(state: DialogueState, now: Context) -> open_sentences.Table:
    is_free = not (now.dictation or state.active or state.question)
    sections = {
        "asked_for_a_picture": now.asked == "ask_portrait",
        "sentences": True,
        "unless_dictating": not now.dictation,
        "in_set_up": is_free,
    }
    return open_sentences.Table(
        book=state.game_book,
        known=state.known_names,
        seats=[hero.id for hero in now.heroes],
        sections=[section for section, applies in sections.items() if applies],
        cast=now.cast,
        takes_strangers=not (now.dictation or now.roll),
    )


def context(state: DialogueState) -> Context:
    active, asked = state.active, state.prompt().name
    request = active and (state.roll or active.game.early_roll(active.state))
    monsters = active.game.view(active.state).monsters if active else []
    own = active.game.choices(active.state) if active else {}
    return Context(
        game=state.content.game.name,
        book=state.game_book,
        asked=asked,
        offered=(
            *state.choices(),
            *state.tricks(),
            *(state.stage.offers() if state.untold else ()),
        ),
        roll=D20 if asked == "ask_sound_number" else request.dice if request else None,
        last_roll=active.last_roll() if active else None,
        heroes=tuple(hero.clone() for hero in state.heroes if hero.playing),
        turn=active.state.hero.clone() if active else None,
        monsters=tuple(dict.fromkeys(str(piece["monster"]) for piece in monsters)),
        choices={
            # Each wording costs a run of the model, and a room's others are all like its first two.
            command: own[command][: 2 if command.name == "go" else None]
            for command in state.stage.offers()
            if command in own
        },
        named=active.game.named(active.state) if active else (),
        dictation=Command("pick") if asked == "ask_name" else state.dictation,
        examples=active.game.examples(active.state) if active else {},
        cast=active.game.cast(active.state) if active else (),
        players=tuple(state.known_names),
        scene=active.game.scene_text(active.state) if active else "",
    )
