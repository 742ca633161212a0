"""Turns a line of free wording into scored lists of commands, or finds that it is talk."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from threading import Lock

from assistant.game.moves import Command
from assistant.language.matcher import choices, confidence
from assistant.language.matcher.candidates import Line
from assistant.language.matcher.choices import Scores
from assistant.language.matcher.context import Context, Match
from assistant.language.matcher.encoder import FILES, Encoder, Vector
from assistant.language.matcher.entities import tag
from assistant.language.matcher.intents import command_for
from assistant.language.matcher.tokens import Tokens, tokenize
from assistant.language.matcher.weights import Weights
from assistant.language.typed import LONGEST_LINE

MOST_WORDS = 40
_MOST_MATCHES = 3
_STRANGE_NAME = 0.75  # of the chance that no command has taken, while Raven waits for a name
_MOST_NAME_WORDS = 3
_UNSURE = 0.55  # for dice that could be read in two ways, so that Raven asks


class Matcher:
    def __init__(self, folder: Path, weights: Weights | None = None) -> None:
        """`folder` holds MiniLM. Nothing is loaded until the first match."""
        self._folder, self._given = folder, weights
        self._lock = Lock()

    @staticmethod
    def is_installed(folder: Path) -> bool:
        return all((folder / name).is_file() for name in FILES)

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self._folder)

    @cached_property
    def weights(self) -> Weights:
        return self._given or Weights.load()

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        """A unit vector for each text: alike texts are near."""
        return [self.encoder.encode(text) for text in texts]

    def match(self, text: str, context: Context) -> list[Match]:
        """The likeliest first. One match has no commands: it holds the chance that this is talk."""
        tokens = tokenize(text) if len(text) <= LONGEST_LINE else []
        scores: Scores = {}
        if 0 < len(tokens) <= MOST_WORDS:
            with self._lock:
                own = choices.own_wordings(context.book, self.weights.patterns)
                read = partial(self._scores, context=context)
                scores = choices.with_choices(read, tokens, context, own, self.encoder)
        best = sorted(scores, key=lambda commands: -scores[commands])[:_MOST_MATCHES]
        total = sum(scores[commands] for commands in best)
        matches = [Match(commands, scores[commands] / max(1.0, total)) for commands in best]
        return sorted([*matches, Match((), max(0.0, 1 - total))], key=lambda m: -m.probability)

    def _line(self, tokens: Tokens, context: Context) -> Line:
        tagged = tag(tokens, context, self.weights.vocabulary, self.encoder)
        return Line(tagged, context, self.weights, self.encoder)

    def _scores(self, tokens: Tokens, context: Context) -> Scores:
        line = self._line(tokens, context)
        scores: dict[tuple[Command, ...], float] = defaultdict(float)
        for candidate in [c for c in line.candidates() if c.reading.commands][:_MOST_MATCHES]:
            chance = self.weights.confidence.probability(confidence.evidence(candidate, line))
            reading = candidate.reading
            scores[reading.commands] += chance if reading.sure else chance * _UNSURE
        if name := _strange_name(line):
            scores[(name,)] += _STRANGE_NAME * max(0.0, 1 - sum(scores.values()))
        return scores


def _strange_name(line: Line) -> Command | None:
    """Any few words can be a name, so the classifier cannot know them all."""
    if line.context.asked != "ask_name" or len(line.tokens) > _MOST_NAME_WORDS:
        return None
    label = next(iter(line.intents((0, len(line.tokens)))))
    if label in ("talk_exclamation", "talk_refusal", "talk_home", "no_idea"):
        return None
    return command_for("dictation", line.tokens, line.context)
