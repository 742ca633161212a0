"""A mission or a tale as the conversation sees it. Each is a quest of one chapter."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from assistant.game.atlas import Atlas
from assistant.game.engine import Origin
from assistant.game.lore import Lore
from assistant.game.machine import NOTHING_SAID, Play
from assistant.game.moves import Command, Event, Refused, Word
from assistant.game.view import Label, View
from assistant.quest.engine import choices
from assistant.quest.engine.game import QuestGame
from assistant.quest.engine.state import Campaign, QuestPlay, chapter_of, scene_of
from assistant.quest.missions import assembly, dealing, legacy, picks, pieces, sentences, so_far
from assistant.quest.missions.rules import EpisodeRules
from assistant.quest.missions.state import PARTS, Episode

_IN_A_SCENE = ("choosing", "trying", "riddle")
_OF_THE_CAMPAIGN = ("next_chapter", "chapter")
_OF_THE_BOARD = ("explore", "search", "fight", "shoot", "together", "power", "heal", "roll_for_me")


class EpisodeGame(QuestGame):
    rules_type = EpisodeRules
    rules: EpisodeRules

    def play(self, state: Any, command: Command = NOTHING_SAID) -> Play[Any, Any]:
        return Play(assembly.bound(self.rules, state), state, command)

    def prepare(self, state: Any, origin: Origin) -> None:
        own = [play.state for play in origin.earlier if type(play.state) is type(state)]
        state.seed, state.pages = origin.seed, legacy.pages_of(own)
        state.legacy = legacy.gathered(origin.earlier).clone()
        state.legacy.episodes += 1
        state.scene = "pick_pal"
        if origin.is_rematch:
            state.parts = dict(own[0].parts)
            state.ideas = {part: own[0].ideas[part] for part in (*PARTS, "prize")}
        else:
            dealing.deal_plot(Play(self.rules, state))

    def slots(self) -> dict[str, Sequence[Word]]:
        return super().slots() | {"chapter": [], "kind": [self.rules.quest_id]}

    def refit(self, state: Campaign) -> list[Event]:
        """A scene that has been edited away is passed over."""
        play = self.play(state)
        is_there = state.scene in play.rules.text.scenes
        if not is_there:
            state.scene = "opening"
        if state.phase in _IN_A_SCENE and not (is_there and _still_asks(play)):
            play.tell("scene_gone")
            state.phase, state.choice = "moving", None
            self.phases.settle(play)
        return play.events

    def choices(self, state: Campaign) -> Mapping[Command, Sequence[str]]:
        if state.phase == "idea":
            return picks.wordings(self.play(state))
        if state.phase == "over":
            return sentences.another(self.rules.quest_id)
        return super().choices(state)

    def atlas(self, state: Any) -> Atlas | None:
        play = self.play(state)
        return Atlas(pieces.cast(play), picks=picks.wordings(play) if state.phase == "idea" else {})

    def about(self, state: Any, question: Command) -> list[Event]:
        """What can be answered with no board."""
        topic, play = str(question.word("topic")), self.play(state.clone(), question)
        if topic in ("goal", "happening"):
            usual = self.lore(state).usual
            return list(usual[topic] or usual["goal"])
        return so_far.TOPICS[topic](play) if topic in so_far.TOPICS else []

    def lore(self, state: Any) -> Lore:
        lore, play = super().lore(state), self.play(state)
        usual = {"carrying": so_far.belongings(play), "friends": so_far.friends(play)}
        on_offer = picks.described(play) if state.phase == "idea" else []
        return replace(lore, terms=[*on_offer, *lore.terms], usual={**lore.usual, **usual})

    def label(self, state: Campaign, command: Command) -> Label:
        if command.name == "suggestion":
            pick = picks.offered(self.play(state))[command]
            return Label(picture=pick.picture or pick.name)
        return super().label(state, command)

    def out_of_turn(self, play: QuestPlay) -> Refused:
        if play.command.name == "another":
            return Refused("not_over_yet", self.rules.quest_id)
        if play.command.name in _OF_THE_CAMPAIGN:
            return Refused("no_chapters")
        if self.rules.story_only and play.command.name in _OF_THE_BOARD:
            return Refused("only_a_tale")
        return super().out_of_turn(play)

    def summary(self, state: Campaign) -> Event:
        assert isinstance(state, Episode)
        title = chapter_of(self.play(state)).title
        facts = {**super().summary(state).facts, "title": title, "pages": len(state.pages)}
        return Event("summary", facts, self.rules.quest_id)

    def prompt(self, state: Campaign) -> Event:
        if state.phase == "idea":
            part = picks.part_asked(self.play(state))
            names = tuple(str(c.word("option")) for c in picks.suggestions(self.play(state)))
            return Event.of("ask_idea", part, hero=state.hero.id, choices=names)
        if state.phase == "over":
            return Event.of("ask_another", f"{self.rules.quest_id}_{state.outcome}")
        return super().prompt(state)

    def view(self, state: Campaign) -> View:
        view, place = super().view(state), chapter_of(self.play(state)).picture
        return replace(view, goal=view.goal and replace(view.goal, chapters=[]), backdrop=place)


def _still_asks(play: QuestPlay) -> bool:
    state, scene = play.state, scene_of(play)
    if state.phase == "trying":
        return state.choice in scene.choices
    return bool(scene.riddle) if state.phase == "riddle" else choices.has_choices(play)
