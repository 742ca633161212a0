"""Fighting and shooting: choosing a target, and what the dice do to each side."""

from assistant.game import targets
from assistant.game.junior import fate, gates, piles
from assistant.game.junior.actions import check_hero_is_able
from assistant.game.junior.state import CloseCall, JuniorPlay, Monster
from assistant.game.moves import Command


def each_target(play: JuniorPlay) -> list[Command]:
    return targets.each_target(play.command, targets.distinct(piles.targets(play)))


def check_attack(play: JuniorPlay) -> Command:
    check_hero_is_able(play)
    target = targets.find(piles.targets(play), play.command)
    return Command.of(play.command.name, target=target.index)


def begin_attack(play: JuniorPlay) -> None:
    play.state.doing = "fight" if play.command.name == "fight" else "shoot"
    play.state.target = play.command.number("target")
    if fate.trait(play) == "blue":
        _tell(play, "same_tile_only")


def _tell(play: JuniorPlay, event: str, variant: str | None = None, /, **facts: object) -> None:
    """An event about the monster under attack, by default in the words of its own kind."""
    label = piles.label(play, play.state.target)
    play.tell(event, variant or fate.target(play).kind, monster=label, **facts)


def is_attack(play: JuniorPlay) -> bool:
    return play.state.doing in ("fight", "shoot")


def apply_hits(play: JuniorPlay) -> None:
    hits, monster = fate.effect(play), fate.target(play)
    comes_close = play.state.doing == "shoot" and fate.trait(play) == "brown"
    if hits.bad:
        _hurt_hero(play, monster, hits.bad)
    if hits.good:
        play.state.hero.hit_boss |= play.rules.monsters[monster.kind].size == "boss"
        _wound(play, monster, hits.good)
    elif not hits.bad:
        _tell(play, "no_blows", "d20" if fate.uses_d20(play) else play.state.doing)
    if comes_close and monster.hp:
        _tell(play, "comes_close")
    play.state.doing = None


def _hurt_hero(play: JuniorPlay, monster: Monster, hits: int) -> None:
    state, hero = play.state, play.state.hero
    if hero.ally:
        play.tell("ally_blocks", ally=hero.ally)
        hero.ally = None
        return
    hero.hp = max(0, hero.hp - hits)
    _tell(play, "hero_hurt", hits=hits, hp=hero.hp)
    if not state.close_call or hero.hp <= state.close_call.hp:
        state.close_call = CloseCall(seat=state.turn, hp=hero.hp, monster=monster.kind)


def _wound(play: JuniorPlay, monster: Monster, hits: int) -> None:
    """Wounds last, and the last hit gets the credit."""
    state, kind = play.state, monster.kind
    monster.hp -= hits
    if monster.hp:
        _tell(play, "monster_hurt", hits=hits, hp=monster.hp)
        return
    is_boss = play.rules.monsters[kind].size == "boss"
    _tell(play, "boss_beaten" if is_boss else "monster_beaten")
    state.monsters.remove(monster)
    state.hero.trophies.append(kind)
    state.hero.felled.append(kind)
    is_small = play.rules.monsters[kind].size == "small"
    if state.settings["allies"] == "on" and is_small and not state.hero.ally:
        state.hero.ally = kind
        play.tell("ally_joins", ally=kind)
    if is_boss:
        state.outcome = "won"
    elif state.settings["gates"] == "long" and not gates.gates_moved(play):
        play.events += filter(None, [gates.next_gate(play)])


def boss_is_beaten(play: JuniorPlay) -> bool:
    return play.state.outcome == "won"


def tell_if_all_tired(play: JuniorPlay) -> None:
    if all(hero.hp == 0 for hero in play.state.party):
        play.tell("all_tired")
