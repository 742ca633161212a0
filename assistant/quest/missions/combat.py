"""Fighting on a mission's board: dice, a power, a keepsake, a bribe or a child's own idea."""

from dataclasses import replace

from assistant.game.junior import actions, fate
from assistant.game.junior.state import Monster
from assistant.game.lore import CREATURE
from assistant.game.machine import any_play
from assistant.game.moves import Command, Mention, Refused
from assistant.quest.engine import scenes, tries
from assistant.quest.missions import board, goals, helpers, turns
from assistant.quest.missions.assembly import KEEPSAKE
from assistant.quest.missions.rules import MissionPlay
from assistant.quest.missions.state import VILLAIN


def _within(play: MissionPlay, rooms: list[int]) -> list[Monster]:
    """Those in these rooms that the command may mean. "The boss" is the villain."""
    kind = play.command.word("monster")
    found = [monster for room in rooms for monster in board.monsters_in(play.state, room)]
    named = [m for m in found if kind in (None, m.kind, "dracolich" if m.number == VILLAIN else "")]
    return sorted(named, key=lambda monster: goals.is_shielded(play, monster))


def _check_target(play: MissionPlay, rooms: list[int]) -> Command:
    state = play.state
    actions.check_hero_is_able(any_play(play))
    if not (targets := _within(play, rooms)):
        raise Refused("nobody_in_reach" if state.monsters else "no_fight_now")
    if state.fought:
        raise Refused("fought_already")
    if goals.is_shielded(play, targets[0]):
        raise Refused("villain_shielded", foe=helpers.mention(play, targets[0]))
    return Command.of(play.command.name, target=state.monsters.index(targets[0]))


def check_fight(play: MissionPlay) -> Command:
    """A hero who could walk up to a monster is taken to have done so."""
    state, reach = play.state, turns.walking_reach(play)
    ways = board.ways_from(state, board.here(state))
    return _check_target(play, [room for room in ways if board.walk(state, room, reach) == room])


def check_shot(play: MissionPlay) -> Command:
    here = board.here(play.state)
    return _check_target(play, [here, *play.state.tiles[here].joins])


def check_close(play: MissionPlay) -> Command:
    return _check_target(play, [board.here(play.state)])


def if_one_is_here(play: MissionPlay) -> list[Command]:
    return [play.command] if board.monsters_in(play.state, board.here(play.state)) else []


def aim(play: MissionPlay) -> None:
    state = play.state
    state.doing = "shoot" if play.command.name == "shoot" else "fight"
    state.target = play.command.number("target")
    room = board.lair(state, state.monsters[state.target])
    if state.doing == "fight" and room != board.here(state):
        turns.walk_to(play, room)


def react(play: MissionPlay) -> None:
    """An idea is tried on a monster in the room, and not on the room's own creature."""
    state, command = play.state, play.command
    met = board.monsters_in(state, board.here(state))
    if not met or command.word("who") != CREATURE:
        tries.react(any_play(play))
        return
    play.command = command.but(who=None)  # the storybook knows only the room's creature
    tries.react(any_play(play))
    told = play.events.pop()
    facts = {**told.facts, "creature": helpers.mention(play, met[0])}
    play.events.append(replace(told, facts=facts, featured="creature"))


def can_charm(play: MissionPlay) -> bool:
    """An idea that is tried on a helper counts as the turn's attack."""
    state = play.state
    is_able = bool(state.hero.hp) and not state.fought and play.command.word("who") == CREATURE
    return is_able and any(m.number != VILLAIN for m in board.monsters_in(state, board.here(state)))


def aim_idea(play: MissionPlay) -> None:
    state = play.state
    state.doing, state.charming = "fight", True
    state.target = state.monsters.index(helpers.on_the_board(play)[0])


def trade_blows(play: MissionPlay) -> None:
    state, blows = play.state, fate.effect(any_play(play))
    monster = state.monsters[state.target]
    foe = helpers.mention(play, monster)
    if state.charming:
        play.tell("charm_works" if blows.good else "charm_fails", foe=foe)
        state.monsters = [m for m in state.monsters if m is not monster or not blows.good]
    else:
        if blows.bad:
            _hurt(play, blows.bad, foe)
        if blows.good:
            _hit(play, monster, blows.good)
        elif not blows.bad:
            play.tell("blow_missed", foe=foe)
    state.fought, state.charming = True, False


def _hurt(play: MissionPlay, hits: int, foe: Mention) -> None:
    """A young hero is never worn out."""
    state, hero = play.state, play.state.hero
    hits = min(hits, hero.hp - hero.is_young)
    is_safe = state.tiles[board.here(state)].rule == "safe" or hits <= 0
    if is_safe or state.shield:
        state.shield &= is_safe
        play.tell("blow_shrugged_off", foe=foe)
        return
    hero.hp -= hits
    play.tell("blow_taken", foe=foe, hp=hero.hp)


def _hit(play: MissionPlay, monster: Monster, hits: int) -> None:
    state, foe = play.state, helpers.mention(play, monster)
    monster.hp -= min(hits, monster.hp)
    state.fought = True
    if monster.hp:
        play.tell("foe_hurt", foe=foe, hits=hits, hp=monster.hp)
        return
    state.monsters.remove(monster)
    state.hero.trophies.append(monster.kind)
    play.tell("foe_beaten", "last" if monster.number == VILLAIN else None, foe=foe)


def _target(play: MissionPlay) -> Monster:
    return play.state.monsters[play.command.number("target")]


def check_power(play: MissionPlay) -> Command:
    if play.state.turn in play.state.powers_used:
        raise Refused("power_used")
    return check_close(play)


def use_power(play: MissionPlay) -> None:
    state, power = play.state, play.rules.quest.power_of(play.state.hero.kind)
    state.powers_used.append(state.turn)
    play.tell("power_begins")
    play.tell("power_told", power=power.name, foe=helpers.mention(play, _target(play)))
    _hit(play, _target(play), power.hits)
    if power.treasure:
        state.hero.treasure += power.treasure
        play.tell("treasure_gained", found=power.treasure, treasure=state.hero.treasure)
    if power.heal:
        scenes.heal_everyone(any_play(play))
    state.effects += ["luck"] if power.extra_dice else []
    state.shield |= power.shield


def check_bribe(play: MissionPlay) -> Command:
    command, price, hero = check_close(play), play.rules.mission.bribe, play.state.hero
    if play.state.monsters[command.number("target")].number == VILLAIN:
        raise Refused("villain_unbribed")
    if hero.treasure < price:
        raise Refused("too_dear", price=price, treasure=hero.treasure)
    return command


def bribe(play: MissionPlay) -> None:
    state, monster = play.state, _target(play)
    state.hero.treasure -= play.rules.mission.bribe
    state.monsters.remove(monster)
    state.fought = True
    play.tell("helper_bribed", foe=helpers.mention(play, monster), left=state.hero.treasure)


def check_keepsake(play: MissionPlay) -> Command:
    state, item = play.state, play.state.keepsake
    if not item:
        raise Refused("choice_closed")
    if KEEPSAKE in state.used:
        raise Refused("item_used", item=item.name)
    if item.use == "hit":
        return check_close(play)
    is_hurt = any(hero.hp < play.rules.hero_hp for hero in state.party)
    if not (is_hurt if item.use == "heal" else state.monsters and not state.shield):
        raise Refused("item_no_help", item=item.name)
    return play.command


def use_keepsake(play: MissionPlay) -> None:
    state, item = play.state, play.state.keepsake
    assert item
    state.used.append(KEEPSAKE)
    foe = {"foe": helpers.mention(play, _target(play))} if item.use == "hit" else {}
    play.tell("item_works", item.use, item=item.name, **foe)
    if item.use == "hit":
        _hit(play, _target(play), play.rules.quest.item_hits)
    elif item.use == "heal":
        scenes.heal_everyone(any_play(play))
    else:
        state.shield = True
