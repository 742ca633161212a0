"""Readers that fill a command's slots from the words of a clause. No value is ever guessed."""

from collections.abc import Callable

from assistant.game.moves import Value, Word
from assistant.game.state import Hero
from assistant.language.matcher import free_text
from assistant.language.matcher.context import Context
from assistant.language.matcher.lexicon import words
from assistant.language.matcher.tokens import Token, Tokens, kind_at, mentions, said, word_at
from assistant.language.numbers import number_words

Slots = dict[str, Value | None]


def _named(tokens: Tokens, context: Context) -> list[Slots]:
    """Each hero who is mentioned, by class, colour or the child's name."""
    found: list[Slots] = []
    colour = None
    for token in said(tokens, "hero", "name", "colour"):
        if token.kind == "colour":
            colour = token.value
        elif token.kind == "name":
            found += [_slots_of(hero) for hero in context.heroes if hero.id == token.value]
        else:
            found.append({"hero": token.value, "colour": colour})
            colour = None
    return found or [_slots_of(h) for h in context.heroes if colour and h.colour == colour]


def _slots_of(hero: Hero) -> Slots:
    return {"hero": hero.kind, "colour": hero.colour}


def _has_turn(slots: Slots, context: Context) -> bool:
    turn = context.turn
    return (
        turn is not None and slots["hero"] == turn.kind and slots["colour"] in (None, turn.colour)
    )


def hero(tokens: Tokens, context: Context) -> Slots:
    return next(iter(_named(tokens, context)), {})


def actor(tokens: Tokens, context: Context) -> Slots:
    """Who makes the move, if that is not the hero whose turn it is."""
    named = hero(tokens, context)
    return {} if not named or _has_turn(named, context) or mentions(tokens, "speaker") else named


def patient(tokens: Tokens, context: Context) -> Slots:
    """In "Leo heals Mia" it is the last one named."""
    named = _named(tokens, context)
    return (
        {} if not named or _has_turn(named[-1], context) or mentions(tokens, "self") else named[-1]
    )


def party(tokens: Tokens, context: Context) -> Slots:
    """The heroes chosen at set-up."""
    named = _named(tokens, context)
    kinds = [str(slots["hero"]) for slots in named]
    if len(kinds) == 1 and mentions(tokens, "two_of_a_kind"):
        kinds *= 2
    elif not mentions(tokens, "as_well"):
        kinds = list(dict.fromkeys(kinds))
    return {"hero": tuple(kinds)} if len(kinds) > 1 else next(iter(named), {})


def _in_play(token: Token, context: Context) -> Word:
    """ "The dragon" is the zombie dragon, if that is the only dragon on the table."""
    alike = {kind for kind in context.monsters if token.text in kind.split("_")}
    return alike.pop() if token.value not in context.monsters and len(alike) == 1 else token.value


def target(tokens: Tokens, context: Context) -> Slots:
    monsters = said(tokens, "monster")
    kinds = [_in_play(token, context) for token in monsters]
    in_play = [kind for kind in kinds if kind in context.monsters]
    slots: Slots = {"monster": next(iter(in_play + kinds), None)}
    twins = [value for value, _ in context.book.fillings.get("twin", ())]
    if (number := _twin_number(tokens, context)) and number <= len(twins):
        slots["twin"] = twins[number - 1]
    elif any(
        t.text in words("hurt") and word_at(tokens, p - 1) in words("before_hurt")
        for p, t in enumerate(tokens)
    ):
        slots |= {"twin": "hurt"} if "hurt" in twins else {"hurt": "hurt"}
    return slots


def _twin_number(tokens: Tokens, context: Context) -> int | None:
    """ "The second wolf". "Wolf two" counts only where a roll cannot follow a target."""
    for place, token in enumerate(tokens):
        follows = kind_at(tokens, place + 1) == "monster" or word_at(tokens, place + 1) == "one"
        if token.kind == "nth" and follows and not token.negated:
            return int(token.value)
        if is_twin_number(tokens, place, context):
            return int(token.value)
    return None


def is_twin_number(tokens: Tokens, place: int, context: Context) -> bool:
    if tokens[place].kind != "number" or kind_at(tokens, place + 1) in ("fate", "number"):
        return False
    follows_monster = kind_at(tokens, place - 1) == "monster" and "fate" in context.book.fillings
    twins = [offer.word("twin") for offer in context.offered if offer.has("twin")]
    is_last = word_at(tokens, place + 1) != "and"
    return bool(twins) and is_last and (follows_monster or word_at(tokens, place - 1) == "number")


def swap(tokens: Tokens, context: Context) -> Slots:
    """Junior names only the new monster. Cards names the old one, the new `figure`, or both."""
    monsters = [(place, t) for place, t in enumerate(tokens) if t.kind == "monster"]
    old = [
        t.value
        for place, t in monsters
        if t.negated or (t.value in context.monsters and word_at(tokens, place - 1) != "a")
    ]
    new = [t.value for _, t in monsters if t.value not in old[:1]]
    if "figure" in context.book.fillings:
        return {"monster": old[0] if old else None, "figure": new[-1] if new else None}
    return {"monster": new[-1] if new else None}


def subject(tokens: Tokens, context: Context) -> Slots:
    """Whom a question is about. "It" is the monster, if there is only one."""
    if (monster := target(tokens, context))["monster"]:
        return {"monster": monster["monster"]}
    if named := hero(tokens, context):
        return named
    is_monster = mentions(tokens, "the_monster") and not mentions(tokens, "speaker")
    return {"monster": context.monsters[0]} if is_monster and len(context.monsters) == 1 else {}


def count(tokens: Tokens, context: Context) -> Slots:
    """A correction: "Mia has four hearts", "I have no treasure"."""
    numbers = [token.value for token in said(tokens, "number")]
    whose = target(tokens, context) if said(tokens, "monster") else hero(tokens, context)
    if not whose and context.turn and mentions(tokens, "speaker"):
        whose = _slots_of(context.turn)
    if not whose or not (numbers or mentions(tokens, "nothing") or mentions(tokens, "no")):
        return {}
    slot = next((name for name in ("treasure", "surges") if mentions(tokens, name)), "hp")
    return {slot: numbers[-1] if numbers else 0, **whose}


def die(tokens: Tokens, context: Context) -> Slots:
    faces = {token.value for token in said(tokens, "fate")}
    if mentions(tokens, "on_every_die") or len(faces) > 1:
        return {"die": "both"}
    return {"die": faces.pop()} if faces else {}


def sides(tokens: Tokens, context: Context) -> Slots:
    named = said(tokens, "die") or [t for t in said(tokens, "number") if t.text != number_words(1)]
    return {"sides": str(named[0].value)} if named else {}


def name(tokens: Tokens, context: Context) -> Slots:
    """In mid-game, "I'm starving" must not rename anyone, so it takes "name" or "call"."""
    if context.turn and not context.dictation and not mentions(tokens, "naming"):
        return {}
    heroes = [token for token in tokens if token.kind in ("hero", "colour") and not token.own]
    told = {"name": free_text.read_name(tokens), "age": free_text.read_age(tokens)}
    return {**told, **hero(heroes, context)}


def card(tokens: Tokens, context: Context) -> Slots:
    if listed := said(tokens, "card"):
        return {"name": listed[-1].value}
    unlisted = free_text.read_name(tokens)
    return {"name": unlisted.lower()} if unlisted else {}


def _last(kind: str, slot: str) -> Callable[[Tokens, Context], Slots]:
    def read(tokens: Tokens, context: Context) -> Slots:
        found = said(tokens, kind)
        return {slot: found[-1].value} if found else {}

    return read


READERS: dict[str, Callable[[Tokens, Context], Slots]] = {
    **{read.__name__: read for read in (hero, actor, patient, party, target, swap, subject)},
    **{read.__name__: read for read in (count, die, sides, name, card)},
    **{kind: _last(kind, kind) for kind in ("special", "game", "preset")},
    "face": _last("fate", "topic"),
}
