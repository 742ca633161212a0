"""A training line, what it means, and the noise that is added to its clauses."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from assistant.game.moves import Command
from assistant.language.grammar import SLOT, command_of
from assistant.language.matcher.candidates import as_question
from assistant.language.matcher.context import Context
from assistant.language.matcher.entities import tag, tag_wordings
from assistant.language.matcher.intents import ROLLS, after_withdrawal, command_for, read_roll
from assistant.language.matcher.lexicon import intent, is_talk
from assistant.language.matcher.sequence import Clause, read_line
from assistant.language.matcher.tokens import standard, tokenize
from training.matcher.templates import NOISE, WORDING, fill

OWN_COMMAND = Command("search")  # what a family's own wording stands for
_ANSWERS = ("yes", "no", "reached", "not_reached", "dictation", "wake", "stop", "thanks")
_WITH_OWN_WORDS = ("dictation", "name", "card")
# The words of the other fillings are left unknown, as most names and things will be in play.
_KNOWN_FILLINGS = ("foe", "fate", "face", "relative", "when", "before", "deed", "your_deed")
_SHORT_WORDS = ("i", "a", "the", "to", "it", "is", "do", "my")
# The network need not tell the other kinds of talk apart.
_TALK_LABELS = ("talk_exclamation", "talk_refusal", "talk_retraction", "talk_moving")


@dataclass(frozen=True)
class Part:
    """One clause."""

    text: str
    label: str
    deed: str | None = None
    option: Command | None = None  # of the scene, if it picks one
    asks: bool = False

    @property
    def fitted_label(self):
        if self.label == "talk_hesitation":
            return "talk_retraction"
        is_other = is_talk(self.label) and self.label not in _TALK_LABELS
        return "talk_other" if is_other else self.label


@dataclass(frozen=True)
class Example:
    parts: tuple[Part, ...]
    context: Context

    @property
    def text(self):
        return " ".join(part.text for part in self.parts)

    @cached_property
    def tokens(self):
        return tagged(self.text, self.context)

    @cached_property
    def spans(self):
        """Each part that has any words, with its place among the tokens."""
        starts = [" ".join(p.text for p in self.parts[:n]) for n in range(1, len(self.parts))]
        ends = [0, *(len(tagged(start, self.context)) for start in starts), len(self.tokens)]
        spans = zip(self.parts, pairwise(min(end, len(self.tokens)) for end in ends), strict=True)
        return [(part, span) for part, span in spans if span[0] < span[1]]

    @cached_property
    def meaning(self):
        """The kind of the line, and its commands."""
        context, clauses = self.context, []
        for part, span in self.spans:
            own = self.tokens[slice(*span)]
            command = part.option or command_for(part.label, own, context)
            clauses.append(
                Clause(own, "option" if part.option else part.fitted_label, command, span)
            )
        if commands := read_line(clauses, context).commands:
            asked = as_question(commands)
            is_question = asked == commands or any(part.asks for part in self.parts)
            return ("question", asked) if is_question else ("request", commands)
        labels = {part.label for part in self.parts}
        if "talk_refusal" in labels or ("talk_retraction" in labels and len(labels) > 1):
            undoing = after_withdrawal(self.tokens, context)
            return "withdrawal", (undoing,) if undoing else ()
        may_pick = context.choices and labels & {"acted", "mention"}
        return "request" if may_pick else "talk", ()


class _Everything:
    def __contains__(self, word):
        return True


def tagged(text, context):
    """The line's tokens, with the words in capitals marked as a child's own."""
    own = tag_wordings(tokenize(text), {WORDING: OWN_COMMAND})
    tokens = []
    for token in tag(own, context, _Everything(), _Everything()):
        is_own = token.written.isupper() if token.written else bool(tokens) and tokens[-1].own
        tokens.append(replace(token, own=True) if is_own else token)
    return tokens


def vocabulary_of(texts):
    texts = [*texts, *(t for name in _KNOWN_FILLINGS for t in NOISE["fillings"][name])]
    texts += [text for listed in NOISE.values() if isinstance(listed, list) for text in listed]
    texts += [text for heard in NOISE["misheard"].values() for text in heard]
    pieces = {piece for text in texts for piece in SLOT.sub(" ", text).split()}
    return frozenset(word for piece in pieces for word in standard(piece).split())


def is_awaited(label, context):
    if label == "dictation":
        return context.dictation is not None
    keys = ["roll"] if label in ROLLS else intent(label).commands
    return any(context.offers(command_of(key)) for key in keys)


def is_move(label):
    return intent(label).then_roll or label in ("explore", "end_turn", "boost", "special")


def said_in(saying, context, rng, own=None):
    """The saying as a part, filled in for this moment, if it can mean its label there."""
    wording, label = rng.choice(saying.wordings), saying.label
    try:
        text = fill(wording, context, rng, own, marks=label in _WITH_OWN_WORDS)
    except IndexError:
        return None
    part = Part(text, label, saying.deed, asks=saying.asks)
    if is_talk(label) or label in ("acted", "mention"):
        return part
    tokens = tagged(text, context)
    if label in ROLLS:
        call = read_roll(tokens, context.roll, context)
        if call is None or ("fate" in context.book.fillings and "{number}" in wording):
            return None
        if not call.sure and rng.random() < 0.9:
            return None
    return part if command_for(label, tokens, context) else None


def misheard(text, rng):
    words = text.split()
    known = [place for place, word in enumerate(words) if word in NOISE["misheard"]]
    short = [place for place, word in enumerate(words) if word in _SHORT_WORDS]
    if known and len(words) > 2 and rng.random() < 0.5:
        place = rng.choice(known)
        words[place] = rng.choice(NOISE["misheard"][words[place]])
    elif short and len(words) > 3:
        del words[rng.choice(short)]
    return " ".join(words)


def decorated(part, rng, mishear=True):
    """The same clause as people really say it, and as a recogniser writes it."""
    text, label, chance = part.text, part.label, rng.random()
    is_answer = label in _ANSWERS
    is_idle = is_talk(label) or label in ("acted", "mention")
    if chance < 0.2:
        text = misheard(text, rng) if mishear else text
    elif (0.31 if is_idle or part.asks else 0) < chance < 0.35 and not is_answer:
        text = f"{rng.choice(NOISE[rng.choice(['repairs', 'amendments'])])} {text}"
    elif chance < 0.45 and not is_idle and label != "talk_to":
        text = rng.choice([f"{rng.choice(NOISE['addresses'])} {text}", f"{text} raven"])
    elif chance < 0.7 and (is_move(label) or label == "try") and not part.asks:
        lead, reason = rng.choice(NOISE["move_leads"]), rng.choice(NOISE["reasons"])
        text = rng.choice([f"{lead} {text}", f"{text} {reason}"])
    elif chance < 0.62:
        text = f"{text} {rng.choice(NOISE['tails'][:3] if is_answer else NOISE['tails'])}"
    else:
        # "Please, a twenty" is a wish.
        leads = [lead for lead in NOISE["leads"] if (lead, label) != ("please", "roll")]
        text = f"{rng.choice(['oh', 'well', 'ooh'] if is_answer else leads)} {text}"
    return replace(part, text=text)
