"""The monsters on the tiles: dealing, naming and swapping them, and their toughness."""

from assistant.game import targets
from assistant.game.cards.rules import MonsterStats
from assistant.game.cards.state import CardsPlay, TileMonster
from assistant.game.moves import Command, Refused


def stats(play: CardsPlay, tile: int) -> MonsterStats:
    return play.rules.monsters[play.state.monsters[tile].kind]


def are_gentle(play: CardsPlay) -> bool:
    return play.state.settings.get("monsters") == "gentle"


def _toughness(play: CardsPlay) -> float:
    return 1 if are_gentle(play) else play.rules.toughness[len(play.state.party) - 1]


def toughened(hp: int, toughness: float) -> int:
    return max(1, int(hp * toughness + 0.5))


def full_hp(play: CardsPlay, tile: int) -> int:
    return toughened(stats(play, tile).hp, play.state.toughness)


def _new_monster(play: CardsPlay, kind: str) -> TileMonster:
    return TileMonster(kind=kind, hp=toughened(play.rules.monsters[kind].hp, play.state.toughness))


def spare_figures(play: CardsPlay) -> list[str]:
    """One entry for each figure that is not on a tile."""
    dealt = [monster.kind for monster in play.state.monsters]
    kinds = play.rules.monsters.items()
    return [kind for kind, monster in kinds for _ in range(monster.figures - dealt.count(kind))]


def deal(play: CardsPlay) -> None:
    play.state.toughness = _toughness(play)
    play.state.monsters.append(_new_monster(play, spare_figures(play)[play.command.number() - 1]))


def all_are_dealt(play: CardsPlay) -> bool:
    return len(play.state.monsters) >= play.rules.tiles


def all_have_fallen(play: CardsPlay) -> bool:
    return not play.state.standing


def foe_has_fallen(play: CardsPlay) -> bool:
    return not play.state.monster.hp


def toughness_changed(play: CardsPlay) -> bool:
    return play.state.toughness != _toughness(play)


def rescale(play: CardsPlay) -> None:
    """Wounds last, but no monster falls because its toughness dropped."""
    state = play.state
    wounds = {tile: full_hp(play, tile) - state.monsters[tile].hp for tile in state.standing}
    play.tell("monsters_grow" if _toughness(play) > state.toughness else "monsters_shrink")
    state.toughness = _toughness(play)
    for tile, wound in wounds.items():
        monster = state.monsters[tile]
        hp = full_hp(play, tile) - wound - monster.extra_wounds
        monster.hp, monster.extra_wounds = max(1, hp), max(0, 1 - hp)


def as_targets(play: CardsPlay) -> list[targets.Target]:
    """One for each tile. Twins are counted in the order of their tiles."""
    dealt: list[targets.Target] = []
    for tile, m in enumerate(play.state.monsters):
        twin = play.rules.twins[sum(other.kind == m.kind for other in dealt)]
        dealt.append(targets.Target(m.kind, m.hp, full_hp(play, tile), tile, twin, m.weakened))
    return dealt


def label(play: CardsPlay, tile: int) -> str:
    dealt = as_targets(play)
    return dealt[tile].label(dealt)


def each_target(play: CardsPlay) -> list[Command]:
    return targets.each_target(play.command, as_targets(play))


def tell(play: CardsPlay, event: str, variant: str | None = None, /, **facts: object) -> None:
    """An event about the foe, by default in the words of its own kind."""
    state = play.state
    play.tell(event, variant or state.monster.kind, monster=label(play, state.foe), **facts)


def set_foe(play: CardsPlay, tile: int) -> None:
    play.state.foe = tile
    if not play.state.monster.met:
        play.state.monster.met = True
        tell(play, "monster_met")


def with_tile(play: CardsPlay) -> Command:
    """With no monster named, a hero goes on with the one that they last fought."""
    target = targets.find(as_targets(play), play.command, play.state.hero.rival)
    return play.command.but(tile=target.index, monster=None, twin=None)


def swaps(play: CardsPlay) -> list[Command]:
    dealt, spare = as_targets(play), dict.fromkeys(spare_figures(play))
    return [
        monster.named_in("swap", dealt).but(figure=kind)
        for monster in (dealt if play.state.may_swap else ())
        for kind in spare
        if kind != monster.kind
    ]


def check_swap(play: CardsPlay) -> Command:
    if not play.state.may_swap:
        raise Refused("too_late_to_swap")
    spare, dealt = spare_figures(play), [monster.kind for monster in play.state.monsters]
    wanted = play.command.word("figure")
    if not spare or wanted not in (None, *spare):
        raise Refused("no_figure", monster=wanted or "monster")
    return with_tile(play).but(figure=wanted or min(spare, key=dealt.count))


def swap(play: CardsPlay) -> None:
    tile, kind = play.command.number("tile"), str(play.command.word("figure"))
    play.tell("swapped", old=label(play, tile), monster=kind)
    play.state.monsters[tile] = _new_monster(play, kind)
