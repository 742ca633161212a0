"""A quest as the conversation sees it: what to roll, what to ask and what to show."""

from collections.abc import Mapping, Sequence

from assistant.game.engine import Game
from assistant.game.junior import actions, fate
from assistant.game.junior.game import Junior
from assistant.game.junior.state import Adventurer
from assistant.game.lore import Lore
from assistant.game.machine import any_play
from assistant.game.moves import Command, Event, Refused, Word
from assistant.game.rolls import RollRequest
from assistant.game.targets import Target
from assistant.game.view import Label, View
from assistant.quest.engine import chapters, fights, passages, prompts, refitting, tries
from assistant.quest.engine.lore import Known
from assistant.quest.engine.phases import MOVES, PHASES
from assistant.quest.engine.rules import QuestRules
from assistant.quest.engine.state import (
    Campaign,
    QuestPlay,
    chapter_of,
    fight_of,
    scene_of,
)
from assistant.quest.engine.styles import style
from assistant.quest.engine.view import label, view

_FREE_WORDS = {"riddle": "guess", "idea": "idea"}
_NEVER = {
    "flee": "no_fleeing",
    "explore": "story_leads",
    "search": "story_leads",
}
_FIGHTING = ("fight", "shoot", "together", "power", "use", "heal")


class QuestGame(Game[QuestRules, Campaign]):
    name = Junior.name  # as saves and the JSON call it
    first_phase = "opening"
    rules_type: type[QuestRules] = QuestRules
    state_type: type[Campaign] = Campaign
    phases = PHASES
    moves = MOVES

    @property
    def title(self) -> str:
        return self.rules.text.title

    def new_hero(self, kind: str) -> Adventurer:
        return actions.new_hero(self.rules, kind)

    def slots(self) -> dict[str, Sequence[Word]]:
        junior = Junior(self.rules.of_junior())
        return junior.slots() | {"chapter": range(1, len(self.rules.text.chapters) + 2)}

    def request(self, state: Campaign) -> RollRequest | None:
        is_rolling = state.phase in ("attacking", "trying")
        return style(self.play(state)).request() if is_rolling else None

    def refit(self, state: Campaign) -> list[Event]:
        play = self.play(state)
        refitting.refit(play)
        return play.events

    def choices(self, state: Campaign) -> Mapping[Command, Sequence[str]]:
        return prompts.wordings(self.play(state))

    def examples(self, state: Campaign) -> Mapping[Command, Sequence[str]]:
        play = self.play(state)
        written = scene_of(play).choices.items()
        ideas = {Command.of("try", way=n): way.like for n, way in tries.open_tries(play).items()}
        return {Command.of("choose", option=name): each.like for name, each in written} | ideas

    def cast(self, state: Campaign) -> tuple[str, ...]:
        play = self.play(state)
        return tuple(play.rules.text.characters[name].name for name in tries.company(play))

    def scene_text(self, state: Campaign) -> str:
        return " ".join(text for line in scene_of(self.play(state)).say for text in line.say)

    def dictation(self, state: Campaign) -> Command | None:
        return Command(_FREE_WORDS[state.phase]) if state.phase in _FREE_WORDS else None

    def lore(self, state: Campaign) -> Lore:
        return Known(self.play(state)).lore()

    def label(self, state: Campaign, command: Command) -> Label:
        return label(self.play(state, command))

    def targets(self, state: Campaign) -> Sequence[Target]:
        return fights.targets(self.play(state))

    def out_of_turn(self, play: QuestPlay) -> Refused:
        move, state = play.command.name, play.state
        if move in _NEVER:
            return Refused(_NEVER[move])
        if self.request(state) or move in ("yes", "no", "roll"):
            return super().out_of_turn(play)
        if move in _FIGHTING and state.phase not in ("over", "resting"):
            return Refused("no_fight_now")
        return Refused("not_now")

    def facts(self, state: Campaign, hero: Adventurer, monster: str | None) -> dict[str, object]:
        play = self.play(state)
        steps = fate.steps(any_play(play), hero)
        facts = {"goal": chapter_of(play).goal, "foe": passages.foe(play), "steps": steps}
        return facts | ({"deed": _deed(play)} if state.choice else {})

    def is_enough(self, play: QuestPlay) -> bool | None:
        battle = play.state.battle if play.state.phase == "attacking" else None
        fate.read(any_play(play), battle.extra_dice if battle else 0)
        return fate.effect(any_play(play)).good > 0 if battle else "plus" in play.state.faces

    def retold(self, state: Campaign) -> list[Event]:
        play = self.play(state)
        scene = scene_of(play)
        if state.phase in ("choosing", "riddle", "idea"):
            passages.tell(play, [*scene.say, *scene.ask])
        if scene.idea and state.phase == "idea":
            play.events.append(passages.event_for(play, scene.idea.ask))
        return play.events

    def made_silly(self, state: Campaign) -> list[Event]:
        play = self.play(state)
        if fight := fight_of(play):
            passages.tell(play, fight.silly)
        return play.events or super().made_silly(state) or [Event.of("quest_is_safe")]

    def milestones(self, state: Campaign) -> int:
        return len(state.finished)

    def summary(self, state: Campaign) -> Event:
        facts = {**super().summary(state).facts, "chapter": state.chapter}
        return Event(
            "summary", facts, "whole" if chapters.is_whole(self.play(state)) else "chapter"
        )

    def warning(self, state: Campaign, command: Command) -> Event | None:
        going_to = {"chapter": command.every("chapter"), "next_chapter": (state.chapter + 1,)}
        for number in going_to.get(command.name, ()):
            if number in state.finished:
                return Event.of("ask_sure", "replay", chapter=number)
        if command.name in ("new_game", "same") and state.finished:
            return Event.of("ask_sure", f"{command.name}_quest", summary=self.summary(state))
        return None

    def dozes(self, state: Campaign) -> bool:
        return state.phase == "resting"

    def can_wait(self, state: Campaign) -> bool:
        """A quest asks its own questions, and keeps the answers."""
        return False

    def prompt(self, state: Campaign) -> Event:
        play = self.play(state)
        if request := self.request(state):
            facts = {"hero": state.hero.id, "dice": request.dice, "deed": _deed(play)}
            name = "ask_try" if state.phase == "trying" else "ask_attack"
            return Event(name, facts, state.doing if request.dice.fate else "d20")
        return prompts.prompt(play, self.offers(state))

    def recap(self, state: Campaign) -> Event:
        return chapters.recap(self.play(state))

    def status(self, state: Campaign) -> list[Event]:
        play = self.play(state)
        told = [self.recap(state)]
        if not style(play).counted:
            return told
        if (steps := len(chapter_of(play).progress)) and state.progress and not state.outcome:
            told.append(Event.of("goal_progress", done=state.progress, steps=steps))
        told += [Event.of("hero_has", hero=h.id, hp=h.hp, treasure=h.treasure) for h in state.party]
        if items := tuple(item.name for n, item in self.rules.text.items.items() if n in state.has):
            told.append(Event.of("items_held", items=items))
        if state.monsters:
            told.append(Event.of("foe_has", foe=passages.foe(play), hp=state.monsters[0].hp))
        return told

    def deeds(self, state: Campaign) -> list[Event]:
        """The storybook retells a quest from its memories instead."""
        return []

    def view(self, state: Campaign) -> View:
        return view(self.play(state))


def _deed(play: QuestPlay) -> str | None:
    """The choice that a roll is for."""
    return scene_of(play).choices[play.state.choice].do if play.state.choice else None
