"""A mission as the conversation sees it: what to roll, what to ask and what to show."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from assistant.game.atlas import Atlas
from assistant.game.junior import fate
from assistant.game.junior.state import Adventurer
from assistant.game.lore import Lore
from assistant.game.machine import any_play
from assistant.game.moves import Command, Event, Refused
from assistant.game.rolls import RollRequest
from assistant.game.targets import Target
from assistant.game.view import Label, View
from assistant.quest.engine.state import Campaign, QuestPlay
from assistant.quest.missions import advice, answers, board, helpers, pieces, sentences, turns, view
from assistant.quest.missions.board_rule import goal_of
from assistant.quest.missions.episode import EpisodeGame
from assistant.quest.missions.phases import MOVES, PHASES, ROLLING
from assistant.quest.missions.rules import MissionPlay
from assistant.quest.missions.state import Mission

_ON_THE_BOARD = ("turn", *ROLLING)
_TURN_MOVES = ("go", "fight", "shoot", "explore", "search", "heal", "task", "power", "bribe", "use")


class MissionGame(EpisodeGame):
    state_type = Mission
    phases = PHASES
    moves = MOVES

    def request(self, state: Campaign) -> RollRequest | None:
        if state.phase not in ("trying", *ROLLING):
            return None
        play = self.play(state)
        return RollRequest(fate.wanted(play, turns.extra_dice(play)), "hero")

    def choices(self, state: Any) -> Mapping[Command, Sequence[str]]:
        if not state.tiles or state.verdict or state.phase == "riddle":
            return super().choices(state)
        return {**super().choices(state), **sentences.wordings(self.play(state))}

    def examples(self, state: Campaign) -> Mapping[Command, Sequence[str]]:
        is_turn = state.phase in _ON_THE_BOARD
        return sentences.examples(self.play(state)) if is_turn else super().examples(state)

    def named(self, state: Campaign) -> Sequence[Command]:
        return advice.named(self.play(state), self.offers(state)) if state.phase == "turn" else ()

    def advice(self, state: Campaign) -> Command | None:
        return advice.best(self.play(state), self.offers(state)) if state.phase == "turn" else None

    def lore(self, state: Any) -> Lore:
        if state.phase not in _ON_THE_BOARD:
            return super().lore(state)
        # The last two scenes count as here, and the room that was found last may be far away.
        visited = [scene for scene in state.visited if scene not in ("opening", state.scene)]
        lore = super().lore(state.model_copy(update={"visited": [*visited, "opening"]}))
        play = self.play(state)
        met = board.monsters_in(state, board.here(state))
        usual = {"goal": self._standing(play), "happening": answers.whereabouts(play)}
        creature = helpers.mention(play, met[0]) if met else lore.creature
        away = {m.kind.replace("_", " ") for m in state.monsters if not met}
        return replace(
            lore, creature=creature, usual={**lore.usual, **usual}, absent=[*lore.absent, *away]
        )

    def atlas(self, state: Any) -> Atlas | None:
        has_board = state.tiles and not state.verdict
        return pieces.with_board(self.play(state)) if has_board else super().atlas(state)

    def about(self, state: Any, question: Command) -> list[Event]:
        play = self.play(state, question)
        if state.tiles and not state.verdict and question.word("topic") in answers.TOPICS:
            return answers.TOPICS[str(question.word("topic"))](play)
        return super().about(state, question)

    def check(self, state: Any, command: Command) -> Command:
        """A correction can take back the very move that found the room which it names."""
        if any(int(n) >= len(state.tiles) for n in command.every("room") + command.every("beside")):
            raise Refused("not_now")
        return super().check(state, command)

    def label(self, state: Any, command: Command) -> Label:
        if command.name == "go":
            tile = state.tiles[command.number("room")]
            return Label(picture=tile.picture or tile.name, icon="go")
        if command.name == "task":
            goal, mark = goal_of(self.play(state)), view.mark_of(self.play(state))
            return Label(picture=goal.task_picture or (mark.picture if mark else None))
        if command.name == "bribe":
            return Label(cost={"treasure": self.rules.mission.bribe})
        return super().label(state, command)

    def targets(self, state: Campaign) -> Sequence[Target]:
        """The nearest is always meant."""
        return ()

    def out_of_turn(self, play: QuestPlay) -> Refused:
        if play.command.name in _TURN_MOVES and not self.request(play.state):
            return Refused("story_first" if play.state.outcome is None else "not_now")
        if play.command.name in _TURN_MOVES:
            return Refused("roll_first")
        return super().out_of_turn(play)

    def facts(self, state: Any, hero: Adventurer, monster: str | None) -> dict[str, object]:
        play = self.play(state)
        facts = super().facts(state, hero, monster)
        foes = [helpers.mention(play, each) for each in state.monsters if each.kind == monster]
        task = {"deed": goal_of(play).task[0]} if state.phase == "grabbing" else {}
        return facts | ({"foe": foes[0]} if foes else {}) | task

    def is_enough(self, play: QuestPlay) -> bool | None:
        fate.read(any_play(play), turns.extra_dice(any_play(play)))
        has_effect = play.state.phase in ("attacking", "rolling")
        return fate.effect(any_play(play)).good > 0 if has_effect else "plus" in play.state.faces

    def retold(self, state: Any) -> list[Event]:
        if state.phase in _ON_THE_BOARD:
            return [*answers.still_to_do(self.play(state)), *answers.whereabouts(self.play(state))]
        return super().retold(state)

    def prompt(self, state: Any) -> Event:
        play, request = self.play(state), self.request(state)
        if request and state.phase in ROLLING:
            return _ask_for_dice(play, request)
        if state.phase != "turn":
            return super().prompt(state)
        own = sentences.wordings(play)
        said = tuple(_said(play, command, own) for command in self.named(state))
        facts = {
            "hero": state.hero.id,
            "choices": said,
            "room": board.name_of(state, board.here(state)),
        }
        if not state.hero.hp:
            return Event("ask_tired", facts | {"hp": 0})
        return Event("ask_on_board", facts, "again" if state.moved or state.fought else None)

    def _standing(self, play: MissionPlay) -> list[Event]:
        return [self.recap(play.state), *answers.still_to_do(play)]

    def status(self, state: Any) -> list[Event]:
        play = self.play(state)
        heroes = [
            Event.of("hero_has", hero=h.id, hp=h.hp, treasure=h.treasure) for h in state.party
        ]
        return [*self._standing(play), *answers.whereabouts(play), *heroes]

    def view(self, state: Campaign) -> View:
        without_monsters = super().view(state.model_copy(update={"monsters": []}))
        in_a_scene = state.phase not in _ON_THE_BOARD
        return view.with_board(self.play(state), without_monsters, in_a_scene=in_a_scene)


def _said(play: MissionPlay, command: Command, own: sentences.Wordings) -> str:
    if command.name == "power":
        return f"use your {play.rules.quest.power_of(play.state.hero.kind).name}"
    return own[command][0] if command in own else command.name


def _ask_for_dice(play: MissionPlay, request: RollRequest) -> Event:
    state = play.state
    facts = {"hero": state.hero.id, "dice": request.dice}
    die = None if request.dice.fate else "d20"
    if state.phase == "grabbing":
        return Event("ask_try", facts | {"deed": goal_of(play).task[0]}, die)
    if state.charming:
        return Event(
            "ask_charm", facts | {"foe": helpers.mention(play, state.monsters[state.target])}
        )
    if state.phase == "attacking":
        return Event("ask_attack", facts, die or state.doing)
    friend = {"friend": state.heroes[state.target].id} if state.doing == "heal" else {}
    return Event(f"ask_{state.doing}", facts | friend | {"most": play.rules.hero_hp}, die)
