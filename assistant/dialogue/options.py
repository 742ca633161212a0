"""What a screen shows: the pieces, and everything that can be said just now."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.dialogue.chat import chat
from assistant.dialogue.family_buttons import family, who_is_playing
from assistant.dialogue.map_buttons import map_corrections
from assistant.dialogue.players import portraits
from assistant.dialogue.reply import Options
from assistant.dialogue.setup import Setup
from assistant.dialogue.state import DialogueState
from assistant.game.moves import Command, Word
from assistant.game.rolls import FATE_ON_A_D6
from assistant.game.seats import LONGEST_NAME
from assistant.game.view import Label, View
from assistant.language.commands import COMMANDS, Kind
from assistant.language.typed import LONGEST_IDEA
from assistant.progress.profile import PREFERENCES
from assistant.story.composer import narrator_for


def view(state: DialogueState) -> View:
    game = state.content.game
    if state.active:
        shown = game.view(state.active.state)
    else:
        shown = View(game.view(game.start(state.heroes, {})[0]).heroes if state.heroes else [], [])
    return replace(shown, heroes=[_with_portrait(state, hero) for hero in shown.heroes])


def _with_portrait(state: DialogueState, hero: dict[str, object]) -> dict[str, object]:
    player = state.library.players.get(str(hero["name"] or ""))
    return hero | {"portrait": player.portrait} if player and player.portrait else hero


def options(state: DialogueState) -> Options:
    book, active, prompt = state.book, state.active, state.prompt()
    asked = state.question and state.question.answers
    moves = state.choices() if state.attention.level != "story" or asked else state.stage.offers()
    own = active.game.choices(active.state) if active else {}
    moves.sort(key=lambda move: move not in own or move.name == "use")  # the story's come first
    moves.sort(key=lambda move: move.name == "end_turn")
    moves = _every_twin(state, moves)
    if (prompt.name, prompt.variant) == ("ask_shop", "free"):  # going on would lose the present
        moves = [move for move in moves if move in own]
    kept = active.game.kept_dice(active.state) if active else ()
    others = [command for command in _others(state) if command in book.wordings]
    leaves = [command for command in others if command.name == "leave"]
    namers = {hero.id: hero.named_in("name") for hero in state.heroes if hero.playing}
    named = [command for command in namers.values() if command in others]
    idea = state.dictation if prompt.name == "ask_idea" else None
    naming = namers[str(prompt.facts["hero"])] if prompt.name == "ask_name" else idea
    about = state.question.about if state.question else None
    is_legal = about and active and active.game.allows(active.state, about)
    labelled = [*moves, *others, *([about] if about and is_legal else [])]
    labels = {c: active.game.label(active.state, c) for c in labelled} if active else {}
    labels |= {
        c: Label(name, c.word("picture")) for c, name in portraits(state).items() if c in moves
    }
    return Options(
        moves=[*([Command("carry_on")] if state.attention.level == "story" else []), *moves],
        others=others,
        chat=[*chat(state), *who_is_playing(state)],
        more=[*map_corrections(state, book, view(state)), *family(state)],
        in_force=set(in_force(state)),
        ending={c for c in leaves if active and active.game.would_end(active.state, c)},
        prompt=prompt,
        pinned=_pinned(state),
        about=about,
        labels=labels,
        kept_dice=kept,
        dice={c: kept if c.name == "keep" else _picked_up(state, c) for c in moves},
        pips=FATE_ON_A_D6 if state.roll and any(c.has("fate") for c in moves) else {},
        wordings=book.wordings,
        understand=book.understand,
        name_openers={c: book.name_openers[c] for c in [*named, naming] if c},
        longest={"name": LONGEST_NAME, "idea": LONGEST_IDEA},
        naming=naming,
        names=state.content.script.names,
    )


def _pinned(state: DialogueState) -> list[str]:
    """The last line of a scene that waits for a child's own words, unless the prompt asks it."""
    prompt = state.prompt()
    if not (state.active and state.dictation) or (prompt.name == "ask_idea" and prompt.variant):
        return []
    narrator = narrator_for(state.content, {}, state.heroes, state.profile)
    lines = state.active.game.retold(state.active.state)
    return narrator.line(lines[-1]) if lines else []


def _every_twin(state: DialogueState, moves: list[Command]) -> list[Command]:
    """Raven offers only one of two identical monsters, but either can be tapped."""
    among = state.active.game.targets(state.active.state) if state.active else ()
    every: list[Command] = []
    for move in moves:
        aims = not state.question and "twin" in COMMANDS[move.name].slots
        if aims and len(among) > 1:
            every += [target.named_in(move.name, among) for target in among]
        else:
            every += _each_kind(state, move) if aims and not (among or move.slots) else [move]
    return list(dict.fromkeys(every))


def _each_kind(state: DialogueState, move: Command) -> list[Command]:
    """On a map the nearest monster is meant, but another kind that is in reach can be named."""
    if not (active := state.active):
        return [move]
    kinds = dict.fromkeys(kind for room in view(state).rooms for kind in room.monsters)
    aimed = [move.but(monster=kind) for kind in kinds]
    legal = [c for c in aimed if c in state.book.wordings and active.game.allows(active.state, c)]
    return legal if legal[1:] else [move]


def _picked_up(state: DialogueState, command: Command) -> tuple[Word, ...]:
    if not (state.active and command.name == "reroll"):
        return ()
    return state.active.game.check(state.active.state, command).every("die")


def _others(state: DialogueState) -> Iterator[Command]:
    book, stage = state.book, state.stage
    for name, spec in COMMANDS.items():
        if spec.kind is Kind.SERVICE:
            asks = [c for c in book.by_name[name] if c.word("job") in (None, "put_back")]
            yield from asks if name in state.services else ()
        elif spec.menu and (spec.kind is not Kind.MOVE or name == "dice"):
            yield from (c for c in book.by_name[name] if not c.has("place"))
    playing = [hero for hero in state.heroes if hero.playing]
    changes = [
        *book.by_name["preset"],
        *book.by_name["set"],
        *(h.named_in("name") for h in playing),
    ]
    if isinstance(stage, Setup):
        yield from [*changes, *(hero.named_in("leave") for hero in playing)]
        return
    game, pieces = stage.game, stage.game.view(stage.state)
    kinds = {*(hero.kind for hero in playing), *(piece["monster"] for piece in pieces.monsters)}
    changes += [
        c for c in book.by_name["correct"] if (c.word("hero") or c.word("monster")) in kinds
    ]
    changes += book.by_name["chapter"] if len(book.by_name["chapter"]) > 2 else []
    yield from (command for command in changes if game.allows(stage.state, command))
    asides = [c for c in game.asides(stage.state) if COMMANDS[c.name].kind is Kind.MOVE]
    timely = [*([Command("roll_for_me")] if state.roll else []), *asides]
    if stage.state.outcome and game.deeds(stage.state) and not game.dozes(stage.state):
        timely.append(Command("retell"))
    # Under a question, only what is kept in the menu stays on offer.
    asked = state.question and state.question.answers
    yield from (command for command in timely if COMMANDS[command.name].menu or not asked)


def in_force(state: DialogueState) -> Iterator[Command]:
    stage, rules = state.stage, state.content.game.rules
    settings = rules.defaults | stage.state.settings
    yield Command.of(
        "dice", mode=stage.lineup.dice if isinstance(stage, Setup) else stage.save.dice
    )
    yield from (
        Command.of("preset", preset=p)
        for p in rules.presets
        if rules.preset(p).items() <= settings.items()
    )
    yield from (Command.of("set", setting=name, value=value) for name, value in settings.items())
    for name in PREFERENCES:
        yield Command.of("prefer", setting=name, value=getattr(state.profile, name))
