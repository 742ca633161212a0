"""Draws training lines: a saying at a likely moment, with chatter, corrections and more moves."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import accumulate

from assistant.language.matcher.lexicon import intent, is_talk
from training.matcher.examples import Example, Part, decorated, is_awaited, is_move, said_in
from training.matcher.scenes import as_said
from training.matcher.situations import likelihood, situations
from training.matcher.templates import NOISE, Saying, framed

# How often each sort of line is drawn.
SHARES = {
    "talk": 0.17,
    "family talk": 0.17,
    "refusal": 0.025,
    "roll": 0.085,
    "command": 0.28,
    "whether": 0.05,
    "idea": 0.05,
    "story": 0.055,
    "dictation": 0.035,
    "scene": 0.1,
}
_SORTS = {
    **dict.fromkeys(("talk_child", "talk_parent", "mention"), "family talk"),
    **dict.fromkeys(("story_question", "talk_to", "acted", "by_place"), "story"),
    **{"talk_refusal": "refusal", "roll": "roll", "try": "idea", "dictation": "dictation"},
}
_COMMONER = {
    **dict.fromkeys(("name", "no_idea", "pass_turn", "you_choose", "goodnight"), 2.5),
    **{"yes": 5, "no": 5, "by_place": 1.5, "acted": 0.7, "talk_retraction": 1.5},
    **dict.fromkeys(("fight", "shoot", "explore", "search", "heal", "pick_hero", "undo"), 1.6),
}
_BARE_ROLLS = Saying("roll", ("{roll}", "{number}", "that's {roll}"))
_WISHES = ("come on", "please")
_CHATTER = ["talk_exclamation"] * 8 + ["talk_table", "talk_table", "talk_home", "talk_child"]
_ANY_TALK = ["talk_exclamation", "talk_players", "talk_everyday", "talk_table", "talk_child"]
# Where Raven has asked for a child's own words, these would be those words.
_THINGS = ("pick_monster", "pick_hero", "roll", "game", "preset", "special", "card", "swap")
_RETRACTED = ("roll", "try", "by_place", "heal", "flee", "level_up", "join", "new_game", "yes")


def _sort(saying):
    if saying.asks:
        return "whether"
    return _SORTS.get(saying.label) or ("talk" if is_talk(saying.label) else "command")


def _fits(saying, context):
    label, (setting, awaited) = saying.label, context.cue
    if context.dictation and label in _THINGS:
        return False
    if label in ("try", "talk_to"):
        if setting not in ("story", "junior"):
            return False
        return awaited in ("choice", "battle", "shop") or context.cue == ("junior", "turn")
    # In a story, "look under the bed" is an idea, and "hit him" is one unless there is a fight.
    is_deed = is_move(label) or label == "flee"
    return not (setting == "story" and is_deed and not is_awaited(label, context))


class LineMaker:
    def __init__(self, sayings, scenes, rng, weight=lambda item: 1):
        """`weight` says how much a saying or a scene counts beside others; 0 leaves it out."""
        self.rng, self._moments = rng, {}
        self._scenes = [scene for scene in scenes for _ in range(weight(scene))]
        self._by_label, by_sort = defaultdict(list), defaultdict(list)
        sizes = Counter(saying.label for saying in sayings)
        for saying in sayings:
            if not saying.asks:
                self._by_label[saying.label].append(saying)
            # A line with many wordings is drawn more often, and so is one of a rare label.
            size = min(len(saying.wordings) * (1 + 3 * ("{" in saying.wordings[0])), 60)
            rarity = sizes[saying.label] ** -0.3 if _sort(saying) == "command" else 1
            chance = weight(saying) * size**0.5 * rarity * _COMMONER.get(saying.label, 1)
            by_sort[_sort(saying)].append((saying, chance * saying.weight))
        self._by_sort = {
            sort: ([saying for saying, _ in listed], list(accumulate(w for _, w in listed)))
            for sort, listed in by_sort.items()
        }
        self._moves = list(filter(is_move, self._by_label))

    def line(self, sort=None):
        first, context = self.clause(sort)
        return Example(tuple(self._parts(first)), context)

    def clause(self, sort=None, mishear=True):
        sort = sort or self.rng.choices(list(SHARES), list(SHARES.values()))[0]
        while not (found := self._of_scene() if sort == "scene" else self._clause(sort)):
            pass
        first, self._context, self._fillings = found
        if self.rng.random() < 0.3:
            first = decorated(first, self.rng, mishear)
        return first, self._context

    def _clause(self, sort):
        rng, (sayings, weights) = self.rng, self._by_sort[sort]
        [saying] = rng.choices(sayings, cum_weights=weights)
        for _ in range(6):
            context, fillings, scene = self._moment(saying), {}, None
            if context.choices and not context.dictation:
                scene = rng.choice(
                    [s for s in self._scenes if s.moment == context.cue[1]] or [None]
                )
                if scene is None:
                    continue
                context, fillings = scene.context(rng), scene.fillings()
            if scene and saying.deed in {option.deed for option in scene.options} - {"other"}:
                continue  # it might be that option
            if scene and saying.deed != "other" and rng.random() < 0.5:
                fillings |= dict.fromkeys(("being", "prop"), scene.nouns())
            if part := said_in(saying, context, rng, fillings):
                return self._framed(part), context, fillings
        return None

    def _framed(self, part):
        if part.label != "try":
            return part
        return replace(part, text=as_said(part.text, "choice", self.rng)[0])

    def _moment(self, saying):
        """Mostly one at which Raven is waiting for such a thing."""
        key = (saying.label, saying.where)
        if key not in self._moments:
            possible = [c for c in situations() if saying.suits(c) and _fits(saying, c)]
            awaited = [c for c in possible if is_awaited(saying.label, c)] or possible
            self._moments[key] = [(cs, list(map(likelihood, cs))) for cs in (possible, awaited)]
        return self.rng.choices(*self._moments[key][self.rng.random() < 0.88])[0]

    def _of_scene(self):
        rng, chance = self.rng, self.rng.random()
        scene = rng.choice(self._scenes)
        option, saying = rng.choice(scene.options), ""
        if chance < 0.6:
            saying = rng.choice([*option.sayings, *option.wordings])
            text, label = as_said(saying, scene.moment, rng)
            deed = option.deed if label in ("try", "acted") else None
            part = Part(text, label, deed, option.command)
        elif chance < 0.72:
            deed, words = rng.choice(scene.ideas)
            part = Part(as_said(words, scene.moment, rng)[0], "try", deed)
        elif chance < 0.78:
            asked = framed(rng.choice(scene.fillings()["do"]), "question", rng)
            part = Part(asked, "story_question")
        else:
            label, words = rng.choice(scene.others)
            part = Part(words, label)
        return part, scene.context(rng, without=saying), scene.fillings()

    def _parts(self, first):
        rng, label = self.rng, first.label
        if rng.random() < 0.02 and len(first.text) < 30:  # said twice
            return [first, first]
        if is_talk(label) or (label == "mention" and not first.option):
            return self._talk([first])
        is_made = not first.asks and (is_move(label) or label in _RETRACTED or first.option)
        if is_made and rng.random() < {"yes": 0.03, "roll": 0.16}.get(label, 0.11):
            return [first, *self._part(["talk_retraction"], briefly=False)]
        if first.asks or label in ("dictation", "acted"):
            return self._with_chatter([first]) if rng.random() < 0.3 else [first]
        return self._roll([first]) if label == "roll" else self._command([first])

    def _part(self, labels, leads=("",), briefly=True):
        for _ in range(20):
            # The shorter of two: people keep it brief when they say several things at once.
            listed = self._by_label[self.rng.choice(labels)]
            saying = min(self.rng.choices(listed, k=1 + briefly), key=lambda s: len(s.wordings[0]))
            if not (saying.suits(self._context) and _fits(saying, self._context)):
                continue
            if part := said_in(saying, self._context, self.rng, self._fillings):
                return [replace(part, text=f"{self.rng.choice(leads)} {part.text}".strip())]
        return []

    def _talk(self, parts):
        if parts[0].label == "talk_refusal":
            return self._with_chatter(parts)
        if parts[0].label == "talk_retraction":
            return parts
        for _ in range(self.rng.choice([0, 0, 0, 0, 0, 1, 1, 2])):
            parts += self._part([parts[0].label, *_ANY_TALK], ["", "", "", "and", "but", "so"])
            self.rng.shuffle(parts)
        return parts

    def _roll(self, parts):
        rng, chance = self.rng, self.rng.random()
        if self._context.last_roll and rng.random() < 0.2:
            parts = [replace(parts[0], text=f"{rng.choice(NOISE['amendments'])} {parts[0].text}")]
        elif chance < 0.25 and (bare := said_in(_BARE_ROLLS, self._context, rng)):
            # Players chat while the die rolls, and end with its number.
            before = self._part([*_ANY_TALK, "talk_hesitation"])
            before += self._part(_ANY_TALK[:1]) if chance < 0.08 else []
            # "Come on, twenty" is a wish.
            if not any(part.text.endswith(_WISHES) for part in before):
                return [*before, bare]
        if chance > 0.9:
            parts += self._part(["roll"], NOISE["repairs"])
        elif chance > 0.87:
            parts += self._part(self._moves, NOISE["links"][:5])
        return self._with_chatter(parts)

    def _command(self, parts):
        rng, [first], chance = self.rng, parts, self.rng.random()
        label, is_a_move = first.label, first.label in self._moves
        if is_a_move and chance < 0.16:
            parts += self._part(["roll", "roll", rng.choice(self._moves)], NOISE["links"])
        elif (is_a_move and chance < 0.22) or ((first.option or label == "try") and chance < 0.08):
            refusal = self._part(["talk_refusal"])
            parts = refusal + parts if rng.random() < 0.8 else parts + refusal
        elif is_a_move and chance < 0.3:
            targets = ["pick_monster"] * 4 * ("target" in intent(label).slots)
            parts += self._part([*self._moves, *targets], NOISE["repairs"])
        elif is_a_move and chance < 0.39 and not self._context.in_story:
            link = rng.choice(["and", "and", "and then", "then", ""])
            parts = [*self._part(["talk_moving"]), replace(first, text=f"{link} {first.text}")]
        elif label in ("yes", "no") and chance > 0.9:
            parts += self._part(["no" if label == "yes" else "yes"], NOISE["repairs"])
        elif label in ("pick_hero", "pick_monster") and chance < 0.15:
            parts += self._part([label], NOISE["repairs"])
        elif label == "pick_hero" and chance < 0.3:
            parts = [*self._part(["name"]), replace(first, text=f"and {first.text}")]
        elif label in ("yes", "no") and chance < 0.3:
            then = ["keep", "not_reached", "carry_on", "talk_refusal"]
            then = then if label == "no" else ["reroll", "reached", "flee", "new_game"]
            parts += self._part([label, "roll", *then])
        return self._with_chatter(parts)

    def _with_chatter(self, parts):
        before = self._part([*_CHATTER, "talk_hesitation"]) if self.rng.random() < 0.13 else []
        if parts[0].label == "roll" and any(part.text.endswith(_WISHES) for part in before):
            before = []
        after = self._part(_CHATTER) if self.rng.random() < 0.1 else []
        return before + parts + after
