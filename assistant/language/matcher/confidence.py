"""The probability that a candidate is what the speaker meant, by logistic regression."""

from math import exp, log

from assistant.language.commands import AMEND, COMMANDS, Kind
from assistant.language.matcher.candidates import Candidate, Line
from assistant.language.matcher.choices import shared_words
from assistant.language.matcher.tokens import mentions, said
from assistant.language.matcher.weights import Features, weigh


def probability(candidate: Candidate, line: Line) -> float:
    return 1 / (1 + exp(-weigh(line.weights.confidence, evidence(candidate, line))))


def evidence(candidate: Candidate, line: Line) -> Features:
    """Each feature counts once for every reading, and once more for this sort of reading."""
    commands = [command for command in candidate.meaning.commands if command != AMEND]
    amends = AMEND in candidate.meaning.commands
    tokens, sort = line.tokens, _sort(candidate, line)
    chatter = [clause for clause in candidate.clauses if not clause.command]
    strange = [t for t in tokens if t.kind == "word" and t.text not in line.weights.vocabulary]
    found = {
        "always": 1.0,
        "both": _logit(candidate.share * candidate.kind_chance),
        "share": _logit(candidate.share),
        "kind": _logit(candidate.kind_chance),
        "offered": float(amends or any(map(line.context.offers, commands[:1]))),
        "amends": float(amends),
        "more commands": float(len(commands) > 1),
        "words": log(len(tokens)) - 1.5,
        "addressed": float(any(token.text == "raven" for token in tokens)),
        "talk words": sum(len(clause.tokens) for clause in chatter) / len(tokens),
        "strange words": len(strange) / len(tokens),
    }
    if sort in ("idea", "option"):
        found["like talk"] = line.prediction.kinds["talk"]
        found["in story"] = float(line.context.in_story)
        found["topical"] = 2 * line.comparison.topical(tokens)
        found["done to someone"] = float(
            mentions(tokens, "someone") or bool(said(tokens, "monster"))
        )
        found["plain deed"] = float(line.prediction.deeds((0, len(tokens)))[:-1].max())
    if sort == "option":
        option = commands[-1]
        found |= shared_words(tokens, line.context.choices[option])
        found["negated"] = float(len(candidate.clauses) == 1 and mentions(tokens, "negations"))
    return found | {f"{sort}: {name}": value for name, value in found.items()}


def _sort(candidate: Candidate, line: Line) -> str:
    if candidate.kind != "request":
        return candidate.kind
    last = candidate.meaning.commands[-1]
    if last in line.context.choices:
        return "option"
    if last.name in ("roll", "try"):
        return "roll" if last.name == "roll" else "idea"
    if last.has("name"):
        return "own words"
    return "answer" if COMMANDS[last.name].kind is Kind.ANSWER else "move"


def _logit(chance: float) -> float:
    return log((chance + 0.002) / (1.002 - min(chance, 1.0)))
