"""Makes labelled clauses and whole lines out of the training sayings."""

from dataclasses import dataclass
from random import Random

from assistant.game.moves import Command
from assistant.language.grammar import SLOT, command_of
from assistant.language.matcher.choices import mask_wordings
from assistant.language.matcher.context import Context
from assistant.language.matcher.entities import tag
from assistant.language.matcher.intents import ROLLS, command_for, read_roll
from assistant.language.matcher.lexicon import intent, is_talk
from assistant.language.matcher.sequence import Clause, read_line
from assistant.language.matcher.tokens import standard, tokenize
from training.matcher.templates import CHOICE, NOISE, fill

CHOSEN = Command("choose")
_ANSWERS = ("yes", "no", "reached", "not_reached", "dictation", "wake", "stop", "thanks")
# The words of the other fillings are left unknown, as most names and things will be in play.
_KNOWN_FILLINGS = ("foe", "fate", "face", "relative", "when", "before", "deed", "your_deed")
_SHORT_WORDS = ("i", "a", "the", "to", "it", "is", "do", "my")


@dataclass(frozen=True)
class Example:
    """A line, as its clauses and their labels."""

    parts: tuple[tuple[str, str], ...]
    context: Context
    fold: int

    @property
    def text(self):
        return " ".join(text for text, _ in self.parts)


class _Everything:
    def __contains__(self, word):
        return True


def tokens_of(text):
    return mask_wordings(tokenize(text), {CHOICE: CHOSEN})


def tagged(text, context):
    return tag(tokens_of(text), context, _Everything(), _Everything())


def vocabulary_of(sayings):
    texts = [SLOT.sub(" ", saying.text) for saying in sayings]
    texts += [SLOT.sub(" ", t) for name in _KNOWN_FILLINGS for t in NOISE["fillings"][name]]
    texts += [text for listed in NOISE.values() if isinstance(listed, list) for text in listed]
    texts += [text for heard in NOISE["misheard"].values() for text in heard]
    return frozenset(word for text in set(texts) for word in standard(text).split())


def divided(example):
    """The tagged line, and its clauses as the labels have them."""
    tokens, clauses, start = tagged(example.text, example.context), [], 0
    for count, (_, label) in enumerate(example.parts, 1):
        end = len(tagged(" ".join(text for text, _ in example.parts[:count]), example.context))
        if own := tokens[start:end]:
            clauses.append(Clause(own, label, command_for(label, own, example.context)))
        start = end
    return tokens, clauses


def meaning(example):
    return read_line(divided(example)[1], example.context).commands


def is_awaited(label, context):
    if label == "dictation":
        return context.dictation is not None
    if label.startswith("choice"):
        return bool(context.choices)
    keys = ["roll"] if label in ROLLS else intent(label).commands
    return any(context.offers(command_of(key)) for key in keys)


def is_move(label):
    return intent(label).then_roll or label in ("explore", "end_turn", "boost", "special")


def said_in(saying, context, rng):
    """The saying filled in for this moment, if it can mean its label there."""
    try:
        text = fill(saying.text, context, rng)
    except IndexError:
        return None
    if is_talk(saying.label):
        return text
    tokens = tagged(text, context)
    if saying.label in ROLLS:
        call = read_roll(tokens, context.roll, context)
        is_fate = "fate" in context.book.fillings
        if call is None or (is_fate and "{number}" in saying.text):
            return None
        if not call.sure and rng.random() < 0.9:
            return None
    return text if command_for(saying.label, tokens, context) else None


def single_clauses(sayings, contexts):
    """Each saying, mostly at a moment when Raven is waiting for it."""
    labels = {saying.label for saying in sayings}
    suited = {label: [c for c in contexts if is_awaited(label, c)] for label in labels}
    for saying in sayings:
        rng = Random(str(saying))
        is_short = len(saying.text.split()) < 3 and not is_talk(saying.label)
        # Talk about a roll needs as many copies as a roll, or the rolls outvote it.
        has_roll = "{roll}" in saying.text and (saying.label == "roll" or is_talk(saying.label))
        for _ in range(3 if has_roll else 1 + is_short):
            likely = suited[saying.label] if rng.random() < 0.92 else []
            for context in [*rng.sample(likely, len(likely)), *rng.sample(contexts, len(contexts))]:
                if text := said_in(saying, context, rng):
                    yield Example(((text, saying.label),), context, saying.fold)
                    break


def misheard(text, rng):
    words = text.split()
    known = [place for place, word in enumerate(words) if word in NOISE["misheard"]]
    short = [place for place, word in enumerate(words) if word in _SHORT_WORDS]
    if known and len(words) > 2 and rng.random() < 0.7:
        place = rng.choice(known)
        words[place] = rng.choice(NOISE["misheard"][words[place]])
    elif short and len(words) > 3:
        del words[rng.choice(short)]
    return " ".join(words)


def decorated(example, rng, mishear=True):
    """The same clause as people really say it, and as a recogniser writes it."""
    [(text, label)], chance = example.parts, rng.random()
    is_answer = label in _ANSWERS
    if chance < 0.2 and not is_talk(label):
        text = misheard(text, rng) if mishear else text
    elif (0.31 if is_talk(label) else 0) < chance < 0.35 and not is_answer:
        text = f"{rng.choice(NOISE[rng.choice(['repairs', 'amendments'])])} {text}"
    elif chance < 0.45 and not is_talk(label):
        text = rng.choice([f"{rng.choice(NOISE['addresses'])} {text}", f"{text} raven"])
    elif chance < 0.7 and is_move(label):
        text = rng.choice(
            [f"{rng.choice(NOISE['move_leads'])} {text}", f"{text} {rng.choice(NOISE['reasons'])}"]
        )
    elif chance < 0.62:
        text = f"{text} {rng.choice(NOISE['tails'][:3] if is_answer else NOISE['tails'])}"
    else:
        # "Please, a twenty" is a wish.
        leads = [lead for lead in NOISE["leads"] if (lead, label) != ("please", "roll")]
        text = f"{rng.choice(['oh', 'well', 'ooh'] if is_answer else leads)} {text}"
    return Example(((text, label),), example.context, example.fold)
