"""The board rule of each kind of goal."""

from itertools import combinations

from assistant.game.junior.state import Monster
from assistant.game.machine import any_play
from assistant.game.moves import Event, Refused
from assistant.quest.missions import assembly, board, helpers
from assistant.quest.missions.board_rule import Rule
from assistant.quest.missions.rules import MissionPlay, for_party
from assistant.quest.missions.state import START, VILLAIN


class Homeward(Rule):
    """Something goes from the last room to the start tile."""

    def begin(self) -> None:
        self.task.marks = [self.last]

    def guarded(self) -> list[int]:
        return [self.last, *board.ways_from(self.state, self.last)[START][:-1]]

    def extra_rounds(self) -> int:
        return board.distance(self.state, self.last, START)


class Carry(Homeward):
    """The prize is carried one room a turn, and never past a helper."""

    marked_by = "prize"

    def check(self) -> None:
        if self.task.carrier is not None:
            raise Refused("task_elsewhere", told=self.told())
        super().check()

    def perform(self) -> None:
        self.task.carrier = self.state.turn
        self.step()
        self.report()

    def stage(self) -> str:
        return "carry" if self.task.carrier is None else "carrying"

    def aims(self) -> list[int]:
        if self.task.carrier == self.state.turn:
            return [START]
        way = [*self.task.marks, *board.ways_from(self.state, self.task.marks[0])[START]]
        blocked = [room for room in way[:-1] if board.monsters_in(self.state, room)]
        return self.task.marks if self.task.carrier is None else blocked[:1] or [START]

    def reach(self, usual: int) -> int:
        if self.task.carrier != self.state.turn:
            return usual
        return 0 if board.monsters_in(self.state, self.here) else min(usual, 1)

    def keep_up(self) -> None:
        if (seat := self.task.carrier) is None:
            return
        hero, room = self.state.heroes[seat], board.room_of(self.state, seat)
        has_moved, self.task.marks = self.task.marks != [room], [room]
        if not (hero.playing and hero.hp):
            self.task.carrier = None
            self.setback()
            self.report()
        elif has_moved:
            self.step()

    def is_met(self) -> bool:
        return (
            self.task.carrier is not None and board.room_of(self.state, self.task.carrier) == START
        )


class Escort(Homeward):
    """The pal goes one room a round towards the start tile, and only when led."""

    once_a_round = True
    marked_by = "pal"

    def perform(self) -> None:
        self.task.marks = board.ways_from(self.state, self.here)[START][:1]
        if not self.is_met():
            self.step()
            self.play.events.append(self.told("pal_led"))

    def aims(self) -> list[int]:
        ahead = board.ways_from(self.state, self.task.marks[0])[START][:1]
        blocked = [room for room in ahead if board.monsters_in(self.state, room)]
        return blocked if blocked and self.task.done_this_round else self.task.marks

    def is_met(self) -> bool:
        return self.task.marks == [START]


class Hold(Rule):
    """One room is kept for three rounds, while helpers keep coming."""

    steps, once_a_round = 3, True

    def begin(self) -> None:
        self.task.marks = self.remote()[:1]

    def perform(self) -> None:
        self.step()
        self.report()

    def end_round(self) -> None:
        if not self.task.done_this_round:
            self.setback()
        helpers.post(self.play, self.task.marks)


class Chase(Rule):
    """The villain moves a room each round, and must be grabbed twice."""

    steps, needs_roll, marked_by = 2, True, "villain"

    def begin(self) -> None:
        self.task.marks = self.remote()[:1]

    def guarded(self) -> list[int]:
        return []

    def perform(self) -> None:
        if "plus" not in self.state.faces:
            self.setback()
            self.play.tell("grab_missed")
            return
        self.step()
        self.begin()
        if self.state.turns_in_round + 1 < len(self.state.party):  # or the round's end will say
            self.report()

    def end_round(self) -> None:
        doors = self.state.tiles[self.task.marks[0]].joins
        self.task.marks = [next(room for room in self.remote() if room in doors)]
        self.play.events.append(self.told("villain_runs"))


class Levers(Rule):
    """Two far-apart levers are held at once. For a lone hero, Raven sits on the first."""

    steps = 2

    def begin(self) -> None:
        free = sorted(set(range(len(self.state.tiles))) - board.occupied(self.state))
        pairs = combinations(free, 2)
        self.task.marks = [*max(pairs, key=lambda pair: board.distance(self.state, *pair))]

    def perform(self) -> None:
        self.task.holders[self.here] = self.state.turn
        self.task.marks.remove(self.here)
        if self.task.marks:
            self.step()
            self.play.tell("lever_held", "alone" if len(self.state.party) == 1 else None)
            self.report()

    def stage(self) -> str:
        return "lever" if self.task.holders else "levers"

    def aims(self) -> list[int]:
        is_holding = self.state.turn in self.task.holders.values() and len(self.state.party) > 1
        return [self.here] if is_holding else self.task.marks

    def keep_up(self) -> None:
        for room, seat in list(self.task.holders.items()) if len(self.state.party) > 1 else ():
            if board.room_of(self.state, seat) != room or not self.state.heroes[seat].playing:
                del self.task.holders[room]
                self.task.marks.append(room)
                self.setback()
                self.report()

    def is_met(self) -> bool:
        return not self.task.marks


class Collect(Rule):
    """Three things lie in three rooms."""

    steps = 3

    def begin(self) -> None:
        self.task.marks = self.scattered(self.steps)

    def perform(self) -> None:
        self.task.marks.remove(self.here)
        self.step()
        self.report()


class Spread(Collect):
    """Three rooms must be cleared. It spreads to another now and then, sooner for a big party."""

    def guarded(self) -> list[int]:
        return self.task.marks[:1]

    def end_round(self) -> None:
        marks, tiles = self.task.marks, self.state.tiles
        next_door = [room for mark in marks for room in tiles[mark].joins if room not in marks]
        is_due = self.state.round % max(1, 3 - len(self.state.party) // 2) == 0
        if next_door and is_due:
            marks.append(next_door[0])
            self.setback()
            self.play.tell("mess_spreads", room=board.name_of(self.state, next_door[0]))

    def is_met(self) -> bool:
        return not self.task.marks


class Seek(Rule):
    """Something is hidden in one room. Each look tells how many rooms away it is."""

    marked_by = ""

    def begin(self) -> None:
        self.task.marks = list(range(len(self.state.tiles)))
        self.task.secret = self.state.lots("secret").choice(self.remote()[:3])

    def guarded(self) -> list[int]:
        return self.remote()[1:3]

    def check(self) -> None:
        if self.here in self.task.looked_in:
            raise Refused("looked_here")

    def perform(self) -> None:
        """The marks are left on the rooms that it could still be in."""
        task, ways = self.task, board.ways_from(self.state, self.here)
        away = len(ways[task.secret or START])
        task.looked_in.append(self.here)
        # A correction of the map can have ruled out the true one.
        possible = dict.fromkeys([*task.marks, task.secret or START])
        task.marks = [room for room in ways if room in possible and len(ways[room]) == away]
        if away:
            self.setback()
            self.play.tell("warmth", "warm" if away == 1 else None, away=away)
        else:
            self.step()


class Boss(Rule):
    """The villain can be fought only once a shield has been undone, in a far room."""

    def begin(self) -> None:
        hits = for_party(self.play, self.play.rules.mission.villain_hits)
        figure = assembly.villain_of(any_play(self.play)).figure
        self.state.monsters.append(Monster(kind=figure, number=VILLAIN, hp=hits))
        self.state.rooms_of_monsters[VILLAIN] = self.last
        self.task.marks = self.remote(self.last)[:1]
        self.play.tell("villain_placed", monster=figure, room=board.name_of(self.state, self.last))

    def _villain(self) -> Monster | None:
        return next((m for m in self.state.monsters if m.number == VILLAIN), None)

    def perform(self) -> None:
        self.task.marks = []
        self.step()
        self.report()

    def stage(self) -> str:
        return "boss" if self.task.marks else "unshielded"

    def told(self, event: str = "task_stands") -> Event:
        told, villain = super().told(event), self._villain()
        room = board.name_of(self.state, self.state.rooms_of_monsters[VILLAIN])
        return Event(
            event, {**told.facts, "room": room, "hp": villain.hp if villain else 0}, told.variant
        )

    def aims(self) -> list[int]:
        """The nearest heroes see to the shield, and the others wait by the villain."""
        lair, seats = (
            [self.state.rooms_of_monsters[VILLAIN]],
            self.state.seats_after(self.state.turn),
        )
        if not self.task.marks:
            return lair
        ways = board.ways_from(self.state, self.task.marks[0])
        seats.sort(key=lambda seat: (len(ways[board.room_of(self.state, seat)]), seat))
        return self.task.marks if self.state.turn in seats[: (len(seats) + 1) // 2] else lair

    def keep_up(self) -> None:
        villain, most = self._villain(), for_party(self.play, self.play.rules.mission.villain_hits)
        if villain and self.task.done and villain.hp <= most * (3 - self.task.done) / 3:
            self.step()

    def is_met(self) -> bool:
        return self._villain() is None


_RULES: dict[str, type[Rule]] = {
    "carry": Carry,
    "escort": Escort,
    "hold": Hold,
    "chase": Chase,
    "levers": Levers,
    "collect": Collect,
    "spread": Spread,
    "seek": Seek,
    "boss": Boss,
}


def rule_of(play: MissionPlay) -> Rule | None:
    return _RULES[play.state.task.rule](play) if play.state.task else None


def is_shielded(play: MissionPlay, monster: Monster) -> bool:
    return monster.number == VILLAIN and bool(play.state.task and play.state.task.marks)
