"""What follows a hero's move in a fight: an ally may help, and a boss weakens and acts."""

from assistant.quest.engine import passages, scenes
from assistant.quest.engine.fights import blocked, has_no_moves
from assistant.quest.engine.state import QuestPlay, current_battle, current_fight
from assistant.quest.engine.styles import style


def end_turn(play: QuestPlay) -> None:
    state, battle, fight = play.state, current_battle(play), current_fight(play)
    battle.turns += 1
    if state.heading:
        return
    if has_no_moves(play):
        state.monsters = []
    elif style(play).has_dice and not battle.landed:
        _ally_helps(play)
    battle.landed = False
    if not state.monsters:
        mover = state.turn
        state.turn = mover if battle.finisher is None else battle.finisher  # the text is theirs
        scenes.conclude(play, fight.won, "fight.won")
        state.turn, state.battle = mover, None
    elif fight.boss:
        _boss_weakens(play)
        if battle.turns % play.rules.quest.boss_acts_every == 0:
            _boss_acts(play)


def _ally_helps(play: QuestPlay) -> None:
    """One ally a fight. Each helps once a chapter, or in every fight with the `allies` rule."""
    state, cast = play.state, play.rules.text.characters
    tireless = state.settings["allies"] == "on"
    ready = [name for name in state.has if name in cast and (tireless or name not in state.used)]
    if current_battle(play).helped or not ready:
        return
    name = min(ready, key=lambda ally: state.helps.get(ally, 0))
    times, lines = state.helps.get(name, 0), cast[name].helps
    state.helps[name], current_battle(play).helped = times + 1, True
    state.used.append(name)
    if times < len(lines):
        passages.tell(play, lines[times])
    else:
        play.tell("ally_helps", ally=cast[name].name, foe=passages.foe(play))
    style(play).hit(1)


def _boss_weakens(play: QuestPlay) -> None:
    battle, stages, boss = current_battle(play), current_fight(play).weaker, play.state.monsters[0]
    lost = 1 - boss.hp / style(play).most_hp(boss)
    if battle.weaker < len(stages) and lost + 0.01 >= (battle.weaker + 1) / (len(stages) + 1):
        passages.tell(play, stages[battle.weaker])
        battle.weaker += 1


def _boss_acts(play: QuestPlay) -> None:
    """It also tires itself out, which keeps a run of bad rolls short."""
    battle, acts, boss = current_battle(play), current_fight(play).acts, play.state.monsters[0]
    state, foe = play.state, passages.foe(play)
    # It picks on each hero in turn, and the text is about whoever has the turn.
    mover = state.turn
    state.turn = mover if battle.victim is None else state.seats_after(battle.victim)[0]
    battle.victim = state.turn
    if battle.acts < len(acts):
        passages.tell(play, acts[battle.acts])
    else:
        play.tell("boss_acts", foe=foe)
    battle.acts += 1
    if not blocked(play):
        style(play).hurt()
    state.turn = mover
    if battle.acts > 1 and boss.hp > 1 and style(play).has_dice:
        boss.hp -= 1
        play.tell("boss_tires", foe=foe, hp=boss.hp)
