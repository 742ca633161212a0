"""Handlers that start a quest, a mission or a tale, or go back to a saved one."""

import logging
from dataclasses import replace
from random import Random

from assistant.dialogue.lifecycle import are_you_sure, recap
from assistant.dialogue.moves import start_game
from assistant.dialogue.setup import Setup
from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Command, Event, Refused
from assistant.game.state import Hero
from assistant.progress.active_game import Lineup
from assistant.quest.files import InvalidQuest
from assistant.quest.loading import CAMPAIGN, quest_id
from assistant.quest.missions.loading import SAVES

_log = logging.getLogger(__name__)


def play_quest(state: DialogueState, command: Command) -> Result:
    stage, mode = state.stage, str(command.word("mode"))
    story_only = mode in ("story", "tale")
    game = SAVES.get(mode) or quest_id(command.word("quest") or CAMPAIGN, story_only=story_only)
    try:
        rules = state.library.content(game).game.rules
    except InvalidQuest as error:
        _log.warning("%s", error)
        raise Refused("quest_invalid") from None
    agreed = stage.may_replace if isinstance(stage, Setup) else frozenset()
    saved = None if game in agreed else state.library.saved(game)
    # A mission or a tale that is over makes way for a new one, which keeps its storybook.
    if saved and not (mode in SAVES and saved.state.outcome):
        state.go_to(saved, command)
        if saved.finished:
            state.question = are_you_sure(state, Command("same"))
        is_news = isinstance(stage, Setup) and not saved.finished
        return Result([*([Event.of("quest_kept", mode)] if is_news else []), *recap(saved)])
    same_box = state.content.game.name == state.library.content(game).game.name
    heroes: list[Hero] = [
        Hero(kind=hero.kind, colour=hero.colour, name=hero.name, age=hero.age)
        for hero in state.heroes
        if hero.playing and hero.kind in rules.heroes and same_box
    ]
    settings = {k: v for k, v in stage.state.settings.items() if k in rules.outside_presets}
    dice = stage.lineup.dice if isinstance(stage, Setup) else stage.save.dice
    is_choosing = isinstance(stage, Setup) and stage.state.phase != "preset"
    if story_only or (heroes and not is_choosing):
        party = heroes or [_listener(state, game)]
        started = start_game(state, Lineup(party, settings, dice), game=game)
        is_nameless = party[0].name == state.library.content(game).script.names["listener"]
        invitation = [Event.of("tell_your_name")] if is_nameless else []
        return replace(started, events=[*invitation, *started.events])
    setup = state.new_setup(game, agreed)
    plan = setup.state.model_copy(update={"heroes": heroes, "settings": settings, "dice": dice})
    state.go_to(replace(setup, state=plan), command)
    return Result([Event.of("quest_chosen", mode)])


def another(state: DialogueState, command: Command) -> Result:
    """Starts the next mission or tale, or a rematch, with the same heroes."""
    if not (active := state.active):
        raise Refused("setup_first")
    active.game.check(active.state, command)
    lineup = Lineup(active.state.party, active.state.settings, active.save.dice)
    seed = Random(active.save.seed).getrandbits(48)  # so that --seed fixes a whole run of them
    return start_game(state, lineup, seed=seed, is_rematch=command.has("rematch"))


def _listener(state: DialogueState, game: str) -> Hero:
    """Whoever asks for a story: the child who heard it last, or else a little hero."""
    content, last = state.library.content(game), state.library.last_lineup(game)
    name = (last and last.party[0].name) or content.script.names["listener"]
    return Hero(kind=next(iter(content.game.rules.heroes)), name=name)
