"""Which monster a command means, and how twins are told apart: "the second wolf"."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.english import ORDINALS
from assistant.game.moves import Command, Refused, Unclear, Word

HURT = "hurt"
_MOST_CHOICES_SAID = 5


@dataclass(frozen=True)
class Target:
    kind: str
    hp: int
    max_hp: int
    index: int = 0  # in the game's own list of monsters
    twin: Word = 1  # which of its kind it is, as the grammar's `twin` slot gives it
    weakened: int = 0

    @property
    def ordinal(self) -> str:
        return ORDINALS[self.twin - 1] if isinstance(self.twin, int) else self.twin

    def has_twin(self, among: Sequence["Target"]) -> bool:
        return any(m.hp and m.kind == self.kind and m.index != self.index for m in among)

    def label(self, among: Sequence["Target"]) -> str:
        return f"{self.ordinal} {self.kind}" if self.has_twin(among) else self.kind

    def named_in(self, command: str, among: Sequence["Target"]) -> Command:
        twin = self.twin if self.has_twin(among) else None
        return Command.of(command, monster=self.kind, twin=twin)


def distinct(monsters: Sequence[Target]) -> list[Target]:
    """One of each set of identical twins, since Raven need not ask which."""
    first: dict[tuple[str, int, int], Target] = {}
    for monster in monsters:
        first.setdefault((monster.kind, monster.hp, monster.weakened), monster)
    return list(first.values())


def each_target(command: Command, monsters: Sequence[Target]) -> list[Command]:
    """The command once for each standing monster. A lone monster needs no name."""
    standing = [monster for monster in monsters if monster.hp]
    return [m.named_in(command.name, standing) for m in standing] if standing[1:] else [command]


def find(monsters: Sequence[Target], command: Command, prefer: int | None = None) -> Target:
    """The standing monster that a command means. Raises Refused or Unclear."""
    kind, twin = command.word("monster"), command.word("twin")
    hurt = twin == HURT or command.has(HURT)
    of_kind = [m for m in monsters if kind in (None, m.kind)]
    named = [m for m in of_kind if twin in (None, HURT, str(m.twin))]
    named = [m for m in named if m.hp < m.max_hp or not hurt]
    if not (found := [m for m in named if m.hp]):
        if named:
            raise Refused("already_fallen", monster=named[0].label(monsters))
        if of_kind:
            raise Refused("no_such_twin", monster=kind or "monster")
        raise Refused("no_such_monster" if kind else "no_monsters", monster=kind)
    found = [m for m in found if m.index == prefer] or distinct(found)
    if len(found) == 1:
        return found[0]
    answers = [m.named_in("pick", found) for m in found]
    if len({m.kind for m in found}) == 1:
        ordinals = tuple(m.ordinal for m in found)
        raise Unclear("which_twin", answers, monster=found[0].kind, choices=ordinals)
    labels = tuple(m.label(found) for m in found[-_MOST_CHOICES_SAID:])
    raise Unclear("which_monster", answers, choices=labels)
