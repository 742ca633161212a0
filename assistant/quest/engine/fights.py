"""Fights: Junior's attacks, with powers, items, allies and a boss that acts."""

from assistant.game import seats
from assistant.game.junior import fate
from assistant.game.junior.actions import check_hero_is_able
from assistant.game.junior.state import Monster
from assistant.game.machine import any_play
from assistant.game.moves import Command, Refused
from assistant.game.targets import Target, find
from assistant.quest.engine import choices, passages, scenes
from assistant.quest.engine.state import (
    Battle,
    QuestPlay,
    chapter_of,
    current_battle,
    current_fight,
    scene_of,
)
from assistant.quest.engine.styles import style
from assistant.quest.schema import ActionOutcome


def has_fight(play: QuestPlay) -> bool:
    return scene_of(play).fight is not None and scenes.is_new(play)


def in_fight(play: QuestPlay) -> bool:
    return play.state.battle is not None


def has_no_moves(play: QuestPlay) -> bool:
    return not style(play).has_dice and not choices.open_choices(play)


def begin(play: QuestPlay) -> None:
    state, fight = play.state, current_fight(play)
    choices.ask(play)
    state.battle = Battle()
    state.fights += 1
    for number, kind in enumerate(style(play).foes(), 1):
        monster = Monster(kind=kind, number=number, hp=0)
        monster.hp = style(play).most_hp(monster)
        state.monsters.append(monster)
    kinds = tuple(fight.monsters)
    are_twins = len(set(kinds)) == 1 < len(kinds)
    variant = "boss" if fight.boss else "twins" if are_twins else None
    facts = {"monsters": kinds, "monster": kinds[0], "count": len(kinds)}
    style(play).lay_out("figures_placed", variant, hp=state.monsters[0].hp, **facts)


def check_attack(play: QuestPlay) -> Command:
    """Without a named monster, the first is the target."""
    if not style(play).has_dice:
        raise Refused("not_in_a_story")
    check_hero_is_able(any_play(play))
    kind, kinds = play.command.word("monster"), [m.kind for m in play.state.monsters]
    if kind == "dracolich" and current_fight(play).boss:  # which is also what "the boss" means
        kind = None
    if kind and kind not in kinds:
        raise Refused("no_such_monster", monster=kind)
    is_named = kind and play.command.has("twin")
    first = kinds.index(kind) if kind else 0
    target = find(targets(play), play.command).index if is_named else first
    return Command.of(play.command.name, target=target)


def targets(play: QuestPlay) -> list[Target]:
    kinds = [monster.kind for monster in play.state.monsters]
    return [
        Target(m.kind, m.hp, style(play).most_hp(m), index=n, twin=kinds[: n + 1].count(m.kind))
        for n, m in enumerate(play.state.monsters)
    ]


def check_together(play: QuestPlay) -> Command:
    command = check_attack(play)
    if _partner(play) is None:
        raise Refused("nobody_to_join")
    if current_battle(play).together:
        raise Refused("together_once")
    return command


def _partner(play: QuestPlay) -> int | None:
    state = play.state
    return next((s for s in state.seats_after(state.turn)[:-1] if state.heroes[s].hp), None)


def aim(play: QuestPlay) -> None:
    state, battle = play.state, current_battle(play)
    state.doing = "shoot" if play.command.name == "shoot" else "fight"
    state.target = play.command.number("target")
    if play.command.name == "together" and (seat := _partner(play)) is not None:
        battle.together = True
        battle.extra_dice += fate.dice_of(any_play(play), state.heroes[seat])
        die = "d20" if fate.uses_d20(any_play(play)) else None
        play.tell("together", die, friend=state.heroes[seat].id)


def trade_blows(play: QuestPlay) -> None:
    state, battle = play.state, current_battle(play)
    fate.read(any_play(play), battle.extra_dice)
    blows, monster = fate.effect(any_play(play)), state.monsters[state.target]
    battle.extra_dice, uses_d20 = 0, fate.uses_d20(any_play(play))
    if blows.bad and not blocked(play):
        _take_blows(play, monster, blows.bad)
    if blows.good:
        style(play).hit(blows.good, state.target)
    elif not blows.bad:
        play.tell("no_blows", "d20" if uses_d20 else state.doing, monster=monster.kind)


def _take_blows(play: QuestPlay, monster: Monster, hits: int) -> None:
    """A young player's hero keeps their last health."""
    hero = play.state.hero
    if hits := min(hits, hero.hp - 1) if hero.is_young else hits:
        hero.hp = max(0, hero.hp - hits)
        play.tell("hero_hurt", monster=monster.kind, hits=hits, hp=hero.hp)
    else:
        play.tell("blow_dodged")


def blocked(play: QuestPlay) -> bool:
    battle = current_battle(play)
    had_shield, battle.shield = battle.shield, False
    if had_shield:
        play.tell("blow_blocked")
    return had_shield


def resolve_choice(play: QuestPlay) -> None:
    resolve(play, *choices.result(play))


def resolve(play: QuestPlay, outcome: ActionOutcome, key: str) -> None:
    scenes.apply(play, outcome, key)
    if outcome.next:
        scenes.head_for(play, outcome.next)
    elif outcome.hits or not key.endswith(".fail"):
        style(play).hit(outcome.hits)


def check_power(play: QuestPlay) -> Command:
    check_hero_is_able(any_play(play))
    if play.state.turn in play.state.powers_used:
        raise Refused("power_used")
    return play.command


def use_power(play: QuestPlay) -> None:
    state, battle = play.state, current_battle(play)
    power, kind = play.rules.quest.power_of(state.hero.kind), state.hero.kind
    is_first = all(state.heroes[seat].kind != kind for seat in state.powers_used)
    state.powers_used.append(state.turn)
    play.tell("power_begins")
    if is_first and (told := chapter_of(play).powers.get(kind)):
        passages.tell(play, told)
    else:
        play.tell("power_told", power=power.name, foe=passages.foe(play))
    if power.treasure:
        style(play).pay(power.treasure)
    if power.heal:
        scenes.heal_everyone(play)
    battle.extra_dice += power.extra_dice
    battle.shield |= power.shield
    style(play).hit(power.hits)


def items_to_use(play: QuestPlay) -> list[Command]:
    items = play.rules.text.items
    return [Command.of("use", item=name) for name in play.state.has if name in items]


def check_item(play: QuestPlay) -> Command:
    state, name = play.state, str(play.command.word("item"))
    item = play.rules.text.items.get(name)
    if not item or name not in state.has:
        raise Refused("choice_closed")
    if name in state.used:
        raise Refused("item_used", item=item.name)
    is_hurt = any(hero.hp < play.rules.hero_hp for hero in state.party)
    needs_shield = style(play).has_dice and not current_battle(play).shield
    helps = {"hit": True, "heal": is_hurt, "shield": needs_shield}
    if not helps.get(item.use or ""):
        raise Refused("item_no_help", item=item.name)
    return play.command


def use_item(play: QuestPlay) -> None:
    """A shield leaves the hero their turn."""
    name = str(play.command.word("item"))
    item = play.rules.text.items[name]
    play.state.used.append(name)
    play.tell("item_works", item.use, item=item.name, foe=passages.foe(play))
    if item.use == "hit":
        style(play).hit(play.rules.quest.item_hits)
    elif item.use == "heal":
        scenes.heal_everyone(play)
    else:
        current_battle(play).shield = True


def is_shield(play: QuestPlay) -> bool:
    return play.rules.text.items[str(play.command.word("item"))].use == "shield"


def check_heal(play: QuestPlay) -> Command:
    command = seats.with_seat(play)
    patient = play.state.heroes[command.number("seat")]
    if patient.hp >= play.rules.hero_hp:
        raise Refused("not_hurt", hero=patient.id)
    return command


def heal(play: QuestPlay) -> None:
    state, seat = play.state, play.command.number("seat")
    patient = state.heroes[seat]
    gained = min(play.rules.quest.healing, play.rules.hero_hp - patient.hp)
    patient.hp += gained
    event = "self_healed" if seat == state.turn else "friend_healed"
    play.tell(event, friend=patient.id, gained=gained, hp=patient.hp)


def shorten(play: QuestPlay) -> None:
    for monster in play.state.monsters:
        monster.hp = min(monster.hp, play.rules.quest.hits_when_hurried)
