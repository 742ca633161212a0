"""Handlers that start, switch and take back games. None replaces an unfinished game unasked."""

from dataclasses import replace

from assistant.dialogue.moves import start_game
from assistant.dialogue.preferences import prefer
from assistant.dialogue.question import Confirm, PendingQuestion, Resume
from assistant.dialogue.setup import Setup
from assistant.dialogue.state import DialogueState, Result, Start, StartOptions
from assistant.game.moves import Command, Event, Refused
from assistant.progress.active_game import ActiveGame, Lineup
from assistant.story.storybook import storybook


def recap(active: ActiveGame) -> list[Event]:
    """Where a game stands, with the scene again, or the deeds if it is finished."""
    game, state = active.game, active.state
    told = game.deeds(state) if active.finished else game.retold(state)
    return [game.recap(state), *active.news, *told]


def are_you_sure(state: DialogueState, command: Command) -> PendingQuestion:
    """The question before a command that ends or replaces something. It names what is at stake."""
    active = state.active
    own = active.game.warning(active.state, command) if active else None
    prompt = own or Event("ask_sure", dict(command.slots), command.name)
    return Confirm(prompt, command)


def retell(state: DialogueState, _: Command) -> Result:
    if not (active := state.active):
        raise Refused("setup_first")
    game, table = active.game, active.state
    book = storybook(active.content, table, active.save.tale)
    ending = [Event("passage", {}, wordings=(text,)) for text in book.ending[:-1]]
    ending += game.lore(table).usual.get("happening", ())
    return Result([game.recap(table), *ending, *game.deeds(table)])


def start(state: DialogueState, _: Command) -> Result:
    """Resumes the saved game, or starts the one that the flags describe, or says hello."""
    options, stage = state.options, state.stage
    for setting, value in options.preferences.items():
        prefer(state, Command.of("prefer", setting=setting, value=value))
    state.changes.clear()
    if isinstance(stage, Setup):
        return start_game(state, stage.lineup) if options.heroes else Result([Event.of("hello")])
    events = [Event.of("welcome_back"), *recap(stage)]
    if stage.finished and "chapter" not in options.settings:  # the flags are kept for the next game
        return Result(events)
    changes = [
        Command.of("set", setting=setting, value=value)
        for setting, value in options.settings.items()
        if stage.state.settings.get(setting, value) != value
    ]
    changes += [
        hero.named_in("name").but(age=age)
        for hero, age in zip(stage.state.party, options.ages, strict=False)
        if age not in (None, hero.age)
    ]
    if (chapter := options.settings.get("chapter")) and int(chapter) != _chapter(stage):
        changes.append(Command.of("chapter", chapter=int(chapter)))
    if options.dice not in (None, stage.save.dice):
        changes.append(Command.of("dice", mode=options.dice))
    if not changes:
        state.options = StartOptions(options.game)
        return Result(events)
    step, state.question = stage.decide(*changes), None
    return Result([*events, *step.events], step=step)


def _chapter(active: ActiveGame) -> object:
    return (active.game.view(active.state).quest or {}).get("chapter")


def switch_game(state: DialogueState, command: Command) -> Result:
    game, stage = str(command.word("game")), state.stage
    setup = stage if isinstance(stage, Setup) else None
    if not setup and state.content.game.name != game:
        game = state.library.last_game(game) or game
    agreed = {*(setup.may_replace if setup else ())}
    if command.word("saved") == "replace":
        agreed.add(game)
    saved = None if game in agreed else state.library.saved(game)
    wants_new = setup and setup.state.phase == "game" and not command.has("saved")
    if wants_new and saved and saved.has_move and not saved.finished:
        prompt = Event.of("ask_resume", summary=saved.summary())
        state.question = Resume(prompt, command, (Command("carry_on"), Command("new_game")))
        return Result()
    command = command.but(saved=None)
    if saved and not (setup and saved.finished):
        state.go_to(saved, command)
        return Result(recap(saved))
    after = state.new_setup(game, agreed)
    if setup and setup.content.id == game:
        after = replace(after, state=setup.state.model_copy(update={"phase": "hero"}))
    elif setup:
        after.state.dice = setup.state.dice
    state.go_to(after, command)
    return Result([Event.of("game_chosen", game=after.content.game.name)])


def new_game(state: DialogueState, command: Command) -> Result:
    game, stage = state.content.game.name, state.stage
    agreed = stage.may_replace if isinstance(stage, Setup) else ()
    state.go_to(state.new_setup(game, {game, state.content.id, *agreed}, ask_game=True), command)
    return Result()


def same_again(state: DialogueState, _: Command) -> Result:
    """Last time's heroes and rules, except for what has been chosen since."""
    stage = state.stage
    setup = stage if isinstance(stage, Setup) else state.new_setup(stage.content.id, ())
    if not (last := setup.last_time):
        raise Refused("no_last_time")
    settings = {**last.settings, **setup.state.settings}
    return start_game(state, Lineup(last.party, settings, setup.state.dice or last.dice))


def undo(state: DialogueState, command: Command) -> Result:
    if state.question:
        state.question = state.question.interrupted
        return Result([Event.of("never_mind")])
    before = state.stage
    if state.changes:
        change = state.changes[-1]
        change.revert()
        state.changes.pop()
        events = _took_back(change.command, change.sentence, otherwise="setting")
    elif state.start and state.can_return_to_setup:
        _undo_start(state, state.start)
        events = _took_back(Command("begin"), None)
    elif isinstance(before, ActiveGame):
        commands = before.last_commands()
        sentence = state.book.line(commands)
        heroes = state.heroes
        exact, state.untold = before.undo(), ()
        if any(each.has("name") or each.has("age") for each in commands):
            state.note_players(heroes, state.heroes)
        sentence = sentence or state.book.line(commands)  # a scene's sentences are back
        events = _took_back(commands[0] if commands else command, sentence)
        return Result([*(events if exact else [Event.of("undone_further")]), *recap(before)])
    elif saved := state.library.saved(before.content.id):
        state.stage, events = saved, _took_back(Command("new_game"), None)
    else:
        raise Refused("nothing_to_undo")
    returned = state.active if state.stage is not before else None
    return Result([*events, *(recap(returned) if returned else [])])


def _undo_start(state: DialogueState, start: Start) -> None:
    """Goes back to what came before a game with no move, and puts the saves as they were."""
    if start.displaced and (shelf := start.journal.shelf()):
        start.journal.swap_with(shelf[0])
    else:
        start.journal.discard()
    state.note_players(state.heroes, ())
    stage, game = start.before, start.before.content.id
    if isinstance(stage, ActiveGame):
        stage = state.library.saved(game) or state.new_setup(game, ())
    state.stage, state.start, state.untold = stage, None, ()
    state.changes.extend(start.changes)


def _took_back(command: Command, sentence: str | None, otherwise: str = "unknown") -> list[Event]:
    variant = command.name if sentence or command.name in ("new_game", "begin") else otherwise
    return [Event.of("undone"), Event.of("took_back", variant, sentence=sentence)]
