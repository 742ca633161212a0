"""The order of a quest: which move leads from which phase to which."""

from collections.abc import Callable
from typing import TypeVar

from assistant.game import seats
from assistant.game.junior import actions, corrections, sidekick
from assistant.game.junior.state import JuniorPlay
from assistant.game.machine import THEN, MoveRule, Phases, Row, any_play, tells
from assistant.game.moves import Command, Refused
from assistant.quest.engine import aftermath, chapters, choices, fights, scenes, tries
from assistant.quest.engine.rules import QuestRules
from assistant.quest.engine.state import Campaign, QuestPlay

T = TypeVar("T")
_CHOOSING = ["choosing", "fighting"]
_PLAYING = [*_CHOOSING, "riddle", "idea", "trying", "attacking"]
_WAITING = [*_PLAYING, "resting", "over"]


def _check_correction(play: QuestPlay) -> Command:
    if play.command.has("monster"):
        raise Refused("not_now")
    return corrections.check(any_play(play))


def _leave_in_turn(play: QuestPlay) -> None:
    seats.leave(play)
    play.state.pass_turn()


def _check_handing_over(play: QuestPlay) -> Command:
    state = play.state
    if play.command.slots:
        return seats.with_seat(play)
    if len(state.party) == 1:
        raise Refused("only_you")
    return play.command.but(seat=state.seats_after(state.turn)[0])


def hand_over(play: QuestPlay) -> None:
    play.state.turn, play.state.tried = play.command.number("seat"), 0
    play.tell("turn_passed")


def _check_setting(play: QuestPlay) -> Command:
    if play.command.word("setting") not in play.rules.outside_presets:
        raise Refused("not_in_a_quest")
    return play.command


def _from_junior(function: Callable[[JuniorPlay], T]) -> Callable[[QuestPlay], T]:
    return lambda play: function(any_play(play))


PHASES: Phases[QuestRules, Campaign] = Phases(
    [
        # From scene to scene.
        Row(THEN, "opening", "moving", [chapters.open_chapter]),
        Row(THEN, "moving", "resting", [scenes.stop], scenes.time_to_stop),
        Row(THEN, "moving", "entered", [scenes.clear_away, scenes.enter]),
        Row(THEN, "entered", "over", [chapters.close_chapter], scenes.ends_chapter),
        Row(THEN, "entered", "fighting", [fights.begin], fights.has_fight),
        Row(THEN, "entered", "riddle", [choices.ask], choices.has_riddle),
        Row(THEN, "entered", "idea", [choices.ask], choices.has_idea),
        Row(THEN, "entered", "choosing", [choices.ask], choices.has_choices),
        Row(THEN, "entered", "moving", [scenes.move_on]),
        Row(THEN, "answered", "moving", [scenes.pass_turn], scenes.is_leaving),
        Row(THEN, "answered", "fighting", [scenes.pass_turn], fights.in_fight),
        Row(THEN, "answered", "moving", [scenes.pass_turn]),
        Row(THEN, "choosing", "moving", [scenes.move_on], choices.has_none),
        # Choices, riddles and ideas.
        Row("choose", _CHOOSING, "chosen", [choices.choose]),
        Row(THEN, "chosen", "trying", when=choices.needs_roll),
        Row(THEN, "chosen", "decided"),
        Row("roll", "trying", "decided", [choices.read_roll]),
        Row(THEN, "decided", "fought", [fights.resolve_choice], fights.in_fight),
        Row(THEN, "decided", "answered", [choices.resolve]),
        Row("guess", "riddle", "answered", [choices.solve], choices.is_right),
        Row("guess", "riddle", None, [choices.give_hint], choices.has_hints),
        Row("guess", "riddle", "answered", [choices.give_answer]),
        Row("hint", "riddle", None, [choices.give_hint]),
        Row("suggestion", "idea", "answered", [choices.keep_idea]),
        Row("idea", "idea", "answered", [choices.keep_idea]),
        # Fights.
        Row("fight", "fighting", "attacking", [fights.aim]),
        Row("shoot", "fighting", "attacking", [fights.aim]),
        Row("together", "fighting", "attacking", [fights.aim]),
        Row("roll", "attacking", "fought", [fights.trade_blows]),
        Row("power", "fighting", "fought", [fights.use_power]),
        Row("use", "fighting", None, [fights.use_item], fights.is_shield),
        Row("use", "fighting", "fought", [fights.use_item]),
        Row("heal", "fighting", "fought", [fights.heal]),
        Row(THEN, "fighting", "fought", when=fights.has_no_moves),
        Row(THEN, "fought", "answered", [aftermath.end_turn]),
        # A child's own ideas.
        Row("try", "fighting", "fought", [tries.solve], tries.solves),
        Row("try", ["choosing", "riddle"], "answered", [tries.solve], tries.solves),
        Row("try", "choosing", "chosen", [tries.react, tries.choose_for_them], tries.is_last),
        Row("try", "fighting", "fought", [tries.react, tells("ideas_took_turn")], tries.is_last),
        Row("try", "riddle", "answered", [tries.react, tries.give_up_riddle], tries.is_last),
        Row("try", _WAITING, None, [tries.react]),
        Row("pass_turn", [*_CHOOSING, "riddle", "idea", "over"], None, [hand_over]),
        # The sidekick.
        Row(THEN, _CHOOSING, None, [_from_junior(sidekick.ask)], _from_junior(sidekick.is_due)),
        Row("trick", _CHOOSING, None, [_from_junior(sidekick.do_trick)]),
        # Stopping and going on.
        Row("hurry", _PLAYING, None, [scenes.hurry, fights.shorten]),
        Row("boss_now", _PLAYING, None, [scenes.hurry, fights.shorten]),
        Row("carry_on", "resting", "moving", [scenes.resume]),
        Row("next_chapter", "over", "opening", [chapters.tell_hook, chapters.advance]),
        Row("buy", "over", None, [chapters.buy]),
        Row("no", "over", None, [chapters.tell_hook]),
        Row("chapter", _WAITING, "opening", [chapters.go_to_chapter]),
        Row("correct", _WAITING, None, [_from_junior(corrections.correct)]),
        Row("leave", _WAITING, None, [_leave_in_turn], seats.leaver_has_turn),
        *seats.rows(_WAITING, actions.new_hero),
    ]
)

MOVES: dict[str, MoveRule[QuestRules, Campaign]] = {
    "choose": MoveRule(choices.check_choice, choices.offered),
    "guess": MoveRule(choices.check_words, choices.guesses),
    "hint": MoveRule(choices.check_hint),
    "suggestion": MoveRule(choices.check_suggestion, choices.suggestions),
    "idea": MoveRule(choices.check_words, seats.unlisted),
    "fight": MoveRule(fights.check_attack),
    "shoot": MoveRule(fights.check_attack),
    "together": MoveRule(fights.check_together),
    "power": MoveRule(fights.check_power),
    "use": MoveRule(fights.check_item, fights.items_to_use),
    "heal": MoveRule(fights.check_heal, seats.each_hero),
    "next_chapter": MoveRule(chapters.check_next),
    "buy": MoveRule(chapters.check_purchase, chapters.purchases),
    "no": MoveRule(chapters.check_declining, seats.unlisted, aside=True),
    "try": MoveRule(tries.check, seats.unlisted, aside=True),
    "pass_turn": MoveRule(_check_handing_over, seats.unlisted, aside=True),
    "hurry": MoveRule(aside=True),
    "boss_now": MoveRule(choices=seats.unlisted, aside=True),
    "chapter": MoveRule(chapters.check_chapter, seats.unlisted, aside=True),
    "correct": MoveRule(_check_correction, seats.unlisted, aside=True),
    "trick": MoveRule(
        _from_junior(sidekick.check_trick), _from_junior(sidekick.answers), aside=True
    ),
    **seats.MOVES,
    "set": MoveRule(_check_setting, chapters.rule_on_offer),
}
