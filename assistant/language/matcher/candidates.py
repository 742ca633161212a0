"""Every likely meaning of a line, over the ways to divide it and the labels of each clause."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import islice, product
from math import prod

from assistant.game.moves import Command
from assistant.language.commands import COMMANDS, WHETHER, Commands, Kind
from assistant.language.matcher import choices
from assistant.language.matcher.context import Context
from assistant.language.matcher.encoder import Encoder
from assistant.language.matcher.intents import after_withdrawal, command_for
from assistant.language.matcher.lexicon import lexicon
from assistant.language.matcher.network import Prediction, Span
from assistant.language.matcher.sequence import Clause, Meaning, read_line
from assistant.language.matcher.tokens import Tokens, as_written
from assistant.language.matcher.weights import Features, Weights

_MOST_LABELS, _MOST_KEPT, _MOST_CLAUSES = 8, 3, 6
_NEGLIGIBLE = 0.003
_IDEA = Command("try")


@dataclass
class Candidate:
    meaning: Meaning
    share: float = 0.0  # of all the ways to read the clauses
    clauses: list[Clause] = field(default_factory=list)  # the likeliest way to reach it
    best: float = 0.0  # the share of that one way
    kind: str = "request"
    kind_chance: float = 0.0  # that the line is of that kind


def as_question(commands: Commands) -> Commands:
    """What is asked by a line that names these commands: "has the rogue joined?"."""
    if COMMANDS[commands[0].name].kind is Kind.QUESTION or commands[0].name == "hint":
        return commands
    return (Command("story_question"),) if commands[0].name == "try" else (WHETHER, commands[-1])


class Line:
    """One tagged line in one context."""

    def __init__(self, tokens: Tokens, context: Context, weights: Weights, encoder: Encoder):
        self.context, self.weights = context, weights
        self.prediction = Prediction(context.cue, tokens, weights, encoder)
        marks = zip(tokens, self.prediction.own > 0.5, strict=True)
        self.tokens = [replace(token, own=bool(is_own)) for token, is_own in marks]
        self.comparison = choices.Comparison(context, weights, encoder)
        self._likeness: dict[Span, dict[Command, Features]] = {}
        self._foreseen: dict[Span, float] = {}  # the chance that it is one of the scene's ideas
        self._clauses: dict[Span, list[tuple[Clause, float]]] = {}

    def candidates(self) -> list[Candidate]:
        """What may be meant for Raven, the likeliest first: each kind, with its commands."""
        kinds = self.prediction.kinds
        undoing = after_withdrawal(self.tokens, self.context)
        withdrawn = Meaning((undoing,) if undoing else ())
        found = [Candidate(withdrawn, 1.0, kind="withdrawal", kind_chance=kinds["withdrawal"])]
        for each in self._meanings():
            asked = Meaning(as_question(each.meaning.commands))
            if asked.commands == each.meaning.commands:
                chance = kinds["question"] + kinds["request"]
            else:
                chance = kinds["question"]
                # The network cannot see the options, so the ranker has weighed talk against them.
                unseen = kinds["talk"] * self._ranked_share(each)
                found.append(replace(each, kind_chance=kinds["request"] + unseen))
            found.append(replace(each, meaning=asked, kind="question", kind_chance=chance))
        likely = [each for each in found if each.share * each.kind_chance > _NEGLIGIBLE]
        return sorted(likely, key=lambda each: -each.share * each.kind_chance)[:_MOST_KEPT]

    def commands(self, candidate: Candidate) -> Commands:
        """Its commands, with the player's words and deed where they take them."""
        return tuple(self._with_words(c, candidate.clauses) for c in candidate.meaning.commands)

    def likeness(self, span: Span) -> dict[Command, Features]:
        if span not in self._likeness:
            tokens = self.tokens[slice(*span)]
            self._likeness[span] = self.comparison.options(tokens, self.prediction, span)
        return self._likeness[span]

    def _ranked_share(self, candidate: Candidate) -> float:
        last = candidate.meaning.commands[-1]
        if last == _IDEA:
            return max(self._foreseen.get(clause.span, 0.0) for clause in candidate.clauses)
        return float(last in self.context.choices and not self.context.dictation)

    def _with_words(self, command: Command, clauses: list[Clause]) -> Command:
        if command.name == "try":
            span = [clause.span for clause in clauses if clause.command == command][-1]
            deed = lexicon().deeds[int(self.prediction.deeds(span).argmax())]
            return command.but(deed=deed, words=as_written(self.tokens[slice(*span)]))
        takes_words = "words" in COMMANDS[command.name].slots
        return command.but(words=as_written(self.tokens)) if takes_words else command

    def _meanings(self) -> list[Candidate]:
        found: dict[Meaning, Candidate] = {}
        for spans, chance in self.prediction.divisions():
            if len(spans) > _MOST_CLAUSES:
                continue
            for way in product(*map(self._readings_of, spans)):
                if (share := chance * prod(p for _, p in way)) < _NEGLIGIBLE:
                    continue
                clauses = [clause for clause, _ in way]
                meaning = read_line(clauses, self.context)
                candidate = found.setdefault(meaning, Candidate(meaning))
                candidate.share += share
                if share > candidate.best:
                    candidate.best, candidate.clauses = share, clauses
        return [candidate for candidate in found.values() if candidate.meaning.commands]

    def _readings_of(self, span: Span) -> list[tuple[Clause, float]]:
        """What a clause may mean at this table. Labels with one command add up."""
        if span in self._clauses:
            return self._clauses[span]
        context, tokens = self.context, self.tokens[slice(*span)]
        labels = self.prediction.labels(span)
        picked: dict[Command, float] = {}
        if context.choices and not context.dictation:
            picked = choices.rank(labels, self.likeness(span), self.weights.ranker)
        # Whichever of the scene's ideas it is like, it is an idea.
        if foreseen := [option for option in picked if option.name == "try"]:
            picked[_IDEA] = self._foreseen[span] = sum(map(picked.pop, foreseen))
        shares: dict[Command | None, float] = defaultdict(float, dict(picked.items()))
        clauses: dict[Command | None, Clause] = {
            c: Clause(tokens, "option", c, span) for c in picked
        }
        for label, chance in islice(labels.items(), _MOST_LABELS):
            command = command_for(label, tokens, context) if chance > _NEGLIGIBLE else None
            clauses.setdefault(command, Clause(tokens, label, command, span))
            shares[command] += chance * (1 - sum(picked.values()))
        total = sum(shares.values())
        kept = sorted(shares, key=lambda command: -shares[command])[:_MOST_KEPT]
        self._clauses[span] = [(clauses[command], shares[command] / total) for command in kept]
        return self._clauses[span]
