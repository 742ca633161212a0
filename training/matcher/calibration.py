"""Fits the ranker and the confidence model, on lines that the network has not seen, as in play."""

from collections import Counter, defaultdict

import torch

from assistant.language.decision import decide
from assistant.language.matcher import choices
from assistant.language.matcher.confidence import evidence
from assistant.language.matcher.tokens import tokenize
from assistant.language.phrasebook import describe
from training.matcher.templates import WORDING

IDLE_LINES = 2.5  # at a real table, for each line of talk that is drawn


def _minimized(loss, names):
    values = torch.zeros(len(names), dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([values], max_iter=300, line_search_fn="strong_wolfe")

    def step():
        optimizer.zero_grad()
        (total := loss(values)).backward()
        return total

    optimizer.step(step)
    return {name: round(value, 4) for name, value in zip(names, values.tolist(), strict=True)}


def _table(rows, names):
    return torch.tensor([[row.get(name, 0) for name in names] for row in rows], dtype=torch.float64)


def fit_ranker(lines):
    """The weights under which `choices.rank` makes the options that were picked likeliest."""
    manners, likenesses, owners, picked = [], [], [], []
    for example, line in lines:
        if not example.context.choices or example.context.dictation:
            continue
        for part, span in example.spans:
            if part.label == "by_place":
                continue
            for option, likeness in line.likeness(span).items():
                likenesses.append(likeness)
                owners.append(len(manners))
                picked.append(option == part.option)
            manners.append(choices.manners(line.prediction.labels(span)))
    names = list(likenesses[0])
    features, chances = _table(likenesses, names), _table(manners, choices.MANNERS)
    owners, picked = torch.tensor(owners), torch.tensor(picked)

    def loss(values):
        own, by_manner = values[: len(names)], values[len(names) :]
        scores = features @ own + (chances @ by_manner.exp()).log()[owners]
        odds = torch.ones(len(manners), dtype=torch.float64).index_add(0, owners, scores.exp())
        return odds.log().sum() - scores[picked].sum() + 0.1 * values.square().sum()

    return _minimized(loss, [*names, *choices.MANNERS])


def fit_confidence(lines, weights):
    rows, truths, counts = [], [], []
    for example, line in lines:
        line.weights = weights
        kind, commands = example.meaning
        for candidate in line.candidates():
            counts.append(1 if commands else IDLE_LINES)
            rows.append(evidence(candidate, line))
            is_meant = bool(commands) or kind == "withdrawal"
            truths.append(is_meant and _caseless(candidate.meaning.commands) == _caseless(commands))
    names = sorted({name for row in rows for name in row})
    features, truths = _table(rows, names), torch.tensor(truths, dtype=torch.float64)
    counts = torch.tensor(counts)
    # What holds for one sort of reading alone needs more evidence.
    firmness = torch.tensor([3.0 if ":" in name else 0.5 for name in names])

    def loss(values):
        wrong = torch.nn.functional.binary_cross_entropy_with_logits
        return (
            wrong(features @ values, truths, counts, reduction="sum")
            + firmness @ values.square().float()
        )

    return _minimized(loss, names)


def _caseless(commands):
    return "; ".join(describe(command.but(deed=None, words=None)).lower() for command in commands)


def _group(example):
    kind, commands = example.meaning
    if kind == "withdrawal" or not commands:
        return "withdrawal" if kind == "withdrawal" else "talk"
    last = commands[-1]
    if last in example.context.choices:
        return "option"
    return kind if kind == "question" else last.name if last.name in ("try", "roll") else "command"


def report(examples, matcher, show):
    """Prints what is decided about each sort of line. A needless answer is not wrong."""
    counts = defaultdict(Counter)
    for example in (e for e in examples if WORDING not in e.text and tokenize(e.text)):
        meant = _caseless(example.meaning[1])
        decision = decide(matcher.match(example.text.lower(), example.context))
        reading, verdict = decision.reading, decision.action
        if decision.action != "ask" and _caseless(reading.commands) == meant:
            verdict = "right"
        elif decision.action == "act":
            is_harmless = reading.kind == "question" or not reading.commands
            verdict = "answered" if is_harmless else "wrong"
        counts[_group(example)][verdict] += 1
        if show and verdict != "right":
            said = " | ".join(part.text for part in example.parts)
            got = f"{_caseless(reading.commands)} {reading.probability:.2f}"
            print(verdict, _group(example), *example.context.cue, f"{said!r} [{meant}] {got}")
    for group, count in sorted(counts.items()):
        shares = ", ".join(f"{v} {100 * n / count.total():.1f}%" for v, n in count.most_common())
        print(f"{count.total()} held-out lines, {group}: {shares}", flush=True)
