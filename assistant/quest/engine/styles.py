"""How a roll, a blow and a price resolve: at the table with dice, or in a story without."""

from assistant.game.junior import fate
from assistant.game.junior.state import Monster
from assistant.game.machine import any_play
from assistant.game.moves import Mention
from assistant.game.rolls import RollRequest, draw
from assistant.quest.engine import passages
from assistant.quest.engine.state import (
    QuestPlay,
    current_battle,
    current_fight,
    record_of,
)
from assistant.quest.schema import Item


class Storytime:
    """No dice, board or counting. Raven draws lots, and each move that works is one hit."""

    has_dice = False  # and so attacks, allies, shields and rules for older children
    counted: tuple[str, ...] = ()  # the numbers that the players are told and shown
    shop: str | None = "free"  # the variant of the shop's lines

    def __init__(self, play: QuestPlay) -> None:
        self.play = play

    def request(self) -> RollRequest:
        return draw(2)

    def read_roll(self) -> None:
        self.play.state.faces = ["plus"] if self.play.command.number() == 1 else []

    def lay_out(self, event: str, variant: str | None = None, /, **facts: object) -> None:
        """Says what to put on the board."""

    def pay(self, treasure: int) -> None:
        """Gives treasure to the hero whose turn it is."""

    def hurt(self) -> None:
        """Bumps the hero whose turn it is."""

    def price(self, item: Item) -> int:
        return 0

    def shop_is_open(self) -> bool:
        """There is one present for each chapter."""
        return not self.play.state.shopped

    def foes(self) -> list[str]:
        return current_fight(self.play).monsters[:1]

    def most_hp(self, monster: Monster) -> int:
        return self.play.rules.quest.story_boss_moves if current_fight(self.play).boss else 1

    def hit(self, hits: int, target: int = 0) -> None:
        """A move has worked."""
        state, battle = self.play.state, current_battle(self.play)
        if not battle.landed:
            state.monsters[0].hp -= 1
            state.monsters = [monster for monster in state.monsters if monster.hp]
        battle.landed = True


class Tabletop(Storytime):
    """Junior's dice, tiles, health and treasure."""

    has_dice = True
    counted = ("hp", "treasure")
    shop = None

    def request(self) -> RollRequest:
        state = self.play.state
        extra = state.battle.extra_dice if state.battle and state.phase == "attacking" else 0
        return RollRequest(fate.wanted(any_play(self.play), extra), "hero")

    def read_roll(self) -> None:
        fate.read(any_play(self.play))

    def lay_out(self, event: str, variant: str | None = None, /, **facts: object) -> None:
        self.play.tell(event, variant, **facts)

    def pay(self, treasure: int) -> None:
        """A replay pays only what it finds beyond the first time."""
        state, record = self.play.state, record_of(self.play)
        state.found += treasure
        if (due := state.found - record.paid) > 0:
            record.paid += due
            state.hero.treasure += due
            state.hero.found += due
            self.play.tell("treasure_gained", found=due, treasure=state.hero.treasure)

    def hurt(self) -> None:
        """The story never takes a hero's last health."""
        hero = self.play.state.hero
        if hero.hp > 1:
            hero.hp -= 1
            self.play.tell("bumped", hp=hero.hp)

    def price(self, item: Item) -> int:
        return item.price

    def shop_is_open(self) -> bool:
        return True

    def foes(self) -> list[str]:
        return current_fight(self.play).monsters

    def most_hp(self, monster: Monster) -> int:
        fight, rules = current_fight(self.play), self.play.rules
        if monster.number == 1 and (fight.hp or fight.boss):
            return fight.hp or rules.quest.boss_hits
        return rules.most_hp(monster.kind)

    def hit(self, hits: int, target: int = 0) -> None:
        play, state = self.play, self.play.state
        if not (hits and state.monsters):
            return
        current_battle(play).landed = True
        monster = state.monsters[target]
        foe = passages.foe(play) if target == 0 else Mention(monster.kind)
        monster.hp -= min(hits, monster.hp)
        if monster.hp:
            play.tell("foe_hurt", foe=foe, hits=hits, hp=monster.hp)
            return
        state.hero.felled.append(monster.kind)
        state.hero.trophies.append(monster.kind)
        state.monsters.remove(monster)
        if monster.number == 1 and current_fight(play).boss:
            state.monsters = []
            self._share_the_last_blow()
        play.tell("foe_beaten", None if state.monsters else "last", foe=foe)
        self.pay(play.rules.quest.monster_treasure)

    def _share_the_last_blow(self) -> None:
        """Whoever has finished off fewest bosses joins in, unless that is the mover."""
        state = self.play.state
        *others, mover = state.seats_after(state.turn)
        seat = min([mover, *others], key=state.finishers.count)
        state.finishers.append(seat)
        current_battle(self.play).finisher = seat
        if seat != mover:
            self.play.tell("blow_shared", friend=state.heroes[seat].id)


def style(play: QuestPlay) -> Storytime:
    return Storytime(play) if play.rules.story_only else Tabletop(play)
