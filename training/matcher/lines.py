"""Joins training clauses into whole lines, with chatter, corrections and several moves."""

from collections import defaultdict

from assistant.language.matcher.lexicon import intent, is_talk
from training.matcher.examples import Example, decorated, is_awaited, is_move, said_in
from training.matcher.templates import NOISE, Saying

# How often each kind of line is heard.
SHARES = {"talk": 0.46, "roll": 0.16, "awaited": 0.2, "other": 0.18}
_BARE_ROLLS = [Saying("roll", text, 0) for text in ("{roll}", "{number}", "that's {roll}")]
_WISHES = ("come on", "please")
_CHATTER = ["talk_exclamation"] * 8 + ["talk_table", "talk_table", "talk_home"]
_ANY_TALK = ["talk_exclamation", "talk_players", "talk_everyday", "talk_table"]


def _kind(example):
    label = example.parts[0][1]
    if is_talk(label) or label == "roll":
        return "roll" if label == "roll" else "talk"
    return "awaited" if is_awaited(label, example.context) else "other"


class LineMaker:
    def __init__(self, sayings, singles, rng):
        self.rng = rng
        self.by_label, self.by_kind = defaultdict(list), defaultdict(list)
        for saying in sayings:
            self.by_label[saying.label].append(saying)
        for example in singles:
            self.by_kind[_kind(example)].append(example)
        self.after_rolls = [e.context for e in singles if e.context.last_roll]
        self.moves = list(filter(is_move, self.by_label))

    def line(self):
        rng = self.rng
        [kind] = rng.choices(list(SHARES), list(SHARES.values()))
        first = rng.choice(self.by_kind[kind])
        if kind == "roll" and rng.random() < 0.1:  # a correction, when no other roll is due
            first = self._amendment(first)
        if kind == "talk" and rng.random() < 0.3:  # talk is most treacherous while a roll is due
            first = Example(first.parts, rng.choice(self.by_kind["roll"]).context, first.fold)
        if rng.random() < 0.3:
            first = decorated(first, rng)
        if rng.random() < 0.04:  # said twice
            return Example(first.parts * 2, first.context, first.fold)
        make = {"talk": self._talk, "roll": self._roll}.get(kind, self._command)
        return Example(tuple(make(list(first.parts), first.context)), first.context, first.fold)

    def _amendment(self, example):
        context = self.rng.choice(self.after_rolls)
        parts = self._part(["roll"], context, NOISE["amendments"])
        return Example(tuple(parts), context, example.fold) if parts else example

    def _part(self, labels, context, leads=("",)):
        for _ in range(20):
            # The shorter of two: people keep it brief when they say several things at once.
            listed = self.by_label[self.rng.choice(labels)]
            saying = min(self.rng.choices(listed, k=2), key=lambda saying: len(saying.text))
            if text := said_in(saying, context, self.rng):
                return [(f"{self.rng.choice(leads)} {text}".strip(), saying.label)]
        return []

    def _talk(self, parts, context):
        for _ in range(self.rng.choice([0, 0, 0, 1, 1, 2])):
            parts += self._part(
                [parts[0][1], *_ANY_TALK], context, ["", "", "", "and", "but", "so"]
            )
            self.rng.shuffle(parts)
        return parts

    def _roll(self, parts, context):
        chance = self.rng.random()
        if chance < 0.3 and (text := said_in(self.rng.choice(_BARE_ROLLS), context, self.rng)):
            # Players chat while the die rolls, and end with its number.
            before = self._part(_ANY_TALK, context)
            before += self._part(_ANY_TALK[:1], context) if chance < 0.1 else []
            # "Come on, twenty" is a wish.
            if not any(words.endswith(_WISHES) for words, _ in before):
                return [*before, (text, "roll")]
        if chance > 0.88:
            parts += self._part(["roll"], context, NOISE["repairs"])
        elif chance > 0.84:
            parts += self._part(self.moves, context, NOISE["links"][:5])
        return self._with_chatter(parts, context)

    def _command(self, parts, context):
        [(text, label)], chance = parts, self.rng.random()
        if label in self.moves and chance < 0.23:
            then = ["roll", "roll", self.rng.choice(self.moves)]
            parts += self._part(then, context, NOISE["links"])
            parts += self._part(self.moves, context, NOISE["links"][:4]) if chance < 0.04 else []
        elif label in self.moves and chance < 0.3:
            parts = self._part(["talk_refusal"], context) + parts
        elif label in self.moves and chance < 0.42:
            targets = ["pick_monster"] * 4 * ("target" in intent(label).slots)
            parts += self._part([*self.moves, *targets], context, NOISE["repairs"])
        elif label in self.moves and chance < 0.54:
            link = self.rng.choice(["and", "and", "and then", "then", ""])
            parts = [*self._part(["talk_moving"], context), (f"{link} {text}".strip(), label)]
        elif label in ("yes", "no") and chance > 0.9:
            parts += self._part(["no" if label == "yes" else "yes"], context, NOISE["repairs"])
        elif label in ("pick_hero", "pick_monster", "choice") and chance < 0.15:
            parts += self._part([label], context, NOISE["repairs"])
        elif label == "pick_hero" and chance < 0.3:
            parts = [*self._part(["name"], context), (f"and {text}", label)]
        elif label in ("yes", "no") and chance < 0.3:
            then = ["keep", "not_reached", "carry_on"] if label == "no" else ["reroll", "reached"]
            parts += self._part([label, "roll", *then], context)
        return self._with_chatter(parts, context)

    def _with_chatter(self, parts, context):
        before = self._part(_CHATTER, context) if self.rng.random() < 0.2 else []
        if parts[0][1] == "roll" and any(words.endswith(_WISHES) for words, _ in before):
            before = []
        after = self._part(_CHATTER, context) if self.rng.random() < 0.14 else []
        return before + parts + after


def as_one_clause(line):
    """The line with one label, if it has at most one command. The classifier sees these too."""
    labels = {label for _, label in line.parts}
    meant = [label for label in labels if not is_talk(label)]
    if len(line.parts) == 1 or len(meant) > 1:
        return None
    if (
        meant
        and meant != ["roll"]
        and labels != {meant[0], "talk_exclamation"}
        and labels != {meant[0], "talk_moving"}
    ):
        return None
    label = meant[0] if meant else max(line.parts, key=lambda part: len(part[0]))[1]
    return Example(((line.text, label),), line.context, line.fold)
