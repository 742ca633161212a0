"""Horrified as the dialogue sees it: what to roll, what to ask and what to show."""

from collections.abc import Sequence

from assistant.game.dice import D20, Dice
from assistant.game.engine import Game
from assistant.game.horrified import duel
from assistant.game.horrified.phases import BETWEEN, MOVES, PHASES
from assistant.game.horrified.rules import DuelRules
from assistant.game.horrified.state import Duellist, Duels
from assistant.game.machine import Play
from assistant.game.moves import Event, Refused, Word
from assistant.game.rolls import RollRequest
from assistant.game.view import View, shown


class Horrified(Game[DuelRules, Duels]):
    name = "horrified"
    first_phase = BETWEEN
    rules_type = DuelRules
    state_type = Duels
    phases = PHASES
    moves = MOVES

    def new_hero(self, kind: str) -> Duellist:
        return duel.new_hero(self.rules, kind)

    def slots(self) -> dict[str, Sequence[Word]]:
        everyone = [*self.rules.heroes.values(), *self.rules.monsters.values()]
        specials = self.rules.specials.values()
        dice = [stats.damage.doubled() for stats in everyone]
        dice += [special.damage for special in specials if special.damage]
        most_hp = max(stats.hp for stats in everyone) + max(s.heals or 0 for s in specials)
        highest = max(D20.sides, len(self.rules.monsters), *(d.sums[-1] for d in dice))
        return {
            "number": range(1, highest + 1),
            # Larger dice, and larger handfuls, are said as their sum.
            "face": range(1, min(12, max(d.sides for d in dice)) + 1),
            "hp": range(most_hp + 1),
            "monster": list(self.rules.monsters),
            "special": list(self.rules.specials),
        }

    def request(self, state: Duels) -> RollRequest | None:
        play = Play(self.rules, state)
        match state.phase:
            case "monster_table":
                return RollRequest(Dice(1, len(self.rules.monsters)), "table")
            case "hero_initiative" | "monster_initiative" | "monster_attack":
                return RollRequest(D20, "table")
            case "hero_attack":
                return RollRequest(D20, "hero")
            case "special_damage" if duel.special_heals(play):
                return None  # the rules have changed since it was used
            case "hero_damage" | "special_damage" | "monster_damage":
                dice = duel.damage_dice(play).bare()
                # Few families own a two-sided die.
                rare = state.phase == "special_damage" and dice.sides == 2
                theirs = state.phase in duel.MONSTERS_TURN
                return RollRequest(dice, "table" if rare or theirs else "hero")
        return None

    def early_roll(self, state: Duels) -> RollRequest | None:
        return RollRequest(D20, "hero") if state.phase == "hero_choice" else None

    def out_of_turn(self, play: duel.DuelPlay) -> Refused:
        state, move = play.state, play.command.name
        if state.phase == BETWEEN and move in ("attack", "special", "flee", "roll"):
            return Refused("no_duel")
        if state.phase == "over":
            return Refused("evening_over")
        if move in ("fight", "finish", "end_turn"):
            return Refused("duel_under_way", hero=state.hero.id)
        if state.phase in duel.MONSTERS_TURN and move in ("attack", "special"):
            return Refused("monsters_turn", monster=state.monster)
        return super().out_of_turn(play)

    def dozes(self, state: Duels) -> bool:
        return state.phase == BETWEEN and state.outcome is not None

    def can_wait(self, state: Duels) -> bool:
        return state.phase == BETWEEN

    def prompt(self, state: Duels) -> Event:
        facts: dict[str, object] = {"hero": state.hero.id, "monster": state.monster}
        if state.phase == "over":
            return Event("ask_over", facts)
        if state.phase == BETWEEN:
            return Event("ask_next_duel" if state.outcome else "ask_first_duel", facts)
        if request := self.request(state):
            facts |= {"dice": request.dice, "roll": state.initiative_roll}
            return Event(f"ask_{state.phase}", facts)
        play = Play(self.rules, state)
        return Event(_choice(play), {**facts, "special": duel.hero_stats(play).special})

    def recap(self, state: Duels) -> Event:
        if state.monster:
            facts = {"hero": state.hero.id, "hp": state.hero.hp, "monster": state.monster}
            return Event("recap_duel", {**facts, "monster_hp": state.monster_hp})
        if state.phase == "over":
            return Event.of("evening_ends", state.outcome)
        return Event.of("recap_between", wins=sum(hero.wins for hero in state.heroes))

    def status(self, state: Duels) -> list[Event]:
        if not state.monster:
            return [Event.of("tally", hero=h.id, wins=h.wins, losses=h.losses) for h in state.party]
        special = self.rules.heroes[state.hero.kind].special
        return [
            Event.of("health", who=state.hero.id, hp=state.hero.hp),
            Event.of("health", who=state.monster, hp=state.monster_hp),
            Event.of("special_spent" if state.special_used else "special_ready", special=special),
        ]

    def facts(self, state: Duels, hero: Duellist, monster: str | None) -> dict[str, object]:
        rules, stats = self.rules, self.rules.heroes[hero.kind]
        special = rules.specials[stats.special]
        facts: dict[str, object] = {
            "ac": stats.ac,
            "attack": stats.attack,
            "special": stats.special,
        }
        facts["damage_dice"] = stats.damage.bare()
        facts |= (
            {"special_dice": special.damage.bare()} if special.damage else {"heals": special.heals}
        )
        if monster:
            foe = rules.monsters[monster]
            facts |= {"monster_ac": foe.ac, "monster_dice": foe.damage.bare()}
            facts["need"] = min(max(1, foe.ac - stats.attack), rules.critical_face)
            facts["monster_need"] = min(max(1, stats.ac - foe.attack), rules.critical_face)
        return facts

    def is_enough(self, play: duel.DuelPlay) -> bool | None:
        state = play.state
        if state.phase in ("hero_choice", "hero_attack", "monster_attack"):
            return duel.attack_hits(play)
        if state.phase in ("hero_damage", "special_damage"):
            return duel.damage_dice(play).total(play.command.number()) >= state.monster_hp
        return None

    def deeds(self, state: Duels) -> list[Event]:
        return duel.deeds(state)

    def view(self, state: Duels) -> View:
        heroes = [
            shown(h, hp=h.hp, max_hp=self.rules.heroes[h.kind].hp, wins=h.wins, losses=h.losses)
            for h in state.party
        ]
        if not state.monster:
            return View(heroes, [], rested=True)
        hp, most = state.monster_hp, self.rules.monsters[state.monster].hp
        return View(heroes, [{"monster": state.monster, "hp": hp, "max_hp": most}], foe=0)


def _choice(play: duel.DuelPlay) -> str:
    """An unused special is mentioned when it would decide the duel."""
    state, special = play.state, duel.special(play)
    if state.special_used:
        return "ask_attack"
    if dice := special.damage:
        if dice.total(dice.count) >= state.monster_hp:
            return "hint_sure_win"
        return "hint_likely_win" if dice.average >= state.monster_hp else "ask_attack_or_special"
    if state.hero.hp <= duel.monster_stats(play).damage.average:
        return "hint_heal"
    return "ask_attack_or_special" if state.hero.hp < duel.hero_stats(play).hp else "ask_attack"
