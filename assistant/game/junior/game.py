"""Junior as the dialogue sees it: what to roll, what to ask and what to show."""

from collections.abc import Sequence

from assistant.game.dice import D20, Dice
from assistant.game.engine import Game
from assistant.game.junior import actions, combat, endings, fate, gates, piles, sidekick
from assistant.game.junior.phases import CHOOSING, MOVES, PHASES
from assistant.game.junior.rules import MOST_DICE, JuniorRules
from assistant.game.junior.state import Adventurer, Dungeon, JuniorPlay
from assistant.game.machine import Play
from assistant.game.moves import Command, Event, Refused, Word
from assistant.game.rolls import RollRequest, draw
from assistant.game.targets import Target
from assistant.game.view import Label, View, shown

_MOST_TREASURE_CORRECTED = 20
_OUT_OF_TURN = {
    "swap": "too_late_to_swap",
    "no_doors": "no_explore_to_take_back",
    "reroll": "no_reroll_now",
    "keep": "no_reroll_now",
}


class Junior(Game[JuniorRules, Dungeon]):
    name = "junior"
    first_phase = "turn"
    rules_type = JuniorRules
    state_type = Dungeon
    phases = PHASES
    moves = MOVES

    def new_hero(self, kind: str) -> Adventurer:
        return actions.new_hero(self.rules, kind)

    def slots(self) -> dict[str, Sequence[Word]]:
        rules, several = self.rules, range(2, MOST_DICE + 1)
        twins = range(1, max(figure.figures for figure in rules.monsters.values()) + 1)
        return {
            "number": D20.sums,  # so that a wrong die is answered, not ignored
            "face": range(1, 7),
            "pluses": several,
            "minuses": several,
            "blanks": several,
            "hp": range(max(rules.hero_hp, *map(rules.most_hp, rules.monsters)) + 2),
            "treasure": range(_MOST_TREASURE_CORRECTED + 1),
            "monster": list(rules.monsters),
            "trick": rules.tricks,
            "twin": twins,
            "nth_twin": twins,
        }

    def request(self, state: Dungeon) -> RollRequest | None:
        play = Play(self.rules, state)
        match state.phase:
            case "rolling":
                return RollRequest(fate.wanted(play), "hero")
            case "rerolling" | "leader_roll":
                return RollRequest(Dice.of_fate(state.picked_up), "hero")
            case "arriving":
                return draw(len(piles.to_draw_from(play)))
        return None

    def label(self, state: Dungeon, command: Command) -> Label:
        if command.name == "reroll":
            dice = self.check(state, command).every("die")
            return Label(cost={"treasure": len(dice) * self.rules.reroll_price})
        if command.name != "level_up":
            return Label()
        spent = ["treasure", *(["defeats"] if state.settings["level_cost"] == "spend" else [])]
        return Label(cost=dict.fromkeys(spent, actions.level_price(Play(self.rules, state))))

    def kept_dice(self, state: Dungeon) -> tuple[Word, ...]:
        lying = state.phase in ("reroll_choice", "rerolling", "leader_roll")
        return (*state.faces, *state.fixed) if lying else ()

    def targets(self, state: Dungeon) -> Sequence[Target]:
        return piles.targets(Play(self.rules, state))

    def out_of_turn(self, play: JuniorPlay) -> Refused:
        phase, move = play.state.phase, play.command.name
        if phase == "over":
            return Refused("game_over")
        if phase == "reroll_choice":
            return Refused("keep_or_reroll")
        if phase == "action" and move in ("fight", "shoot"):
            return Refused("too_tired" if play.state.hero.hp == 0 else "one_attack_a_turn")
        return Refused(_OUT_OF_TURN[move]) if move in _OUT_OF_TURN else super().out_of_turn(play)

    def can_wait(self, state: Dungeon) -> bool:
        return state.phase in CHOOSING

    def prompt(self, state: Dungeon) -> Event:
        play, hero, price = Play(self.rules, state), state.hero, self.rules.reroll_price
        facts: dict[str, object] = {"hero": hero.id, "hp": hero.hp}
        if request := self.request(state):
            return _ask_roll(play, facts | {"dice": request.dice})
        if state.phase not in CHOOSING:
            facts |= {"price": price, "both": 2 * price}
            return Event(f"ask_{state.phase}", facts, fate.reroll_warning(play))
        if hero.hp == 0:
            return Event("ask_tired", facts)
        choices = self._suggestions(state)
        level = "level_up_spend" if state.settings["level_cost"] == "spend" else "level_up"
        variant = level if "level_up" in choices else "fight" if "fight" in choices else None
        # Wordings, a family's too, give the squares to move as {hp}.
        facts |= {
            "choices": choices,
            "price": actions.level_price(play),
            "hp": fate.steps(play, hero),
        }
        return Event(f"ask_{state.phase}", facts, variant)

    def _suggestions(self, state: Dungeon) -> tuple[str, ...]:
        """The three moves most worth naming; help lists them all."""
        legal = {command.name for command in self.offers(state)}
        weakest = min(hero.hp for hero in state.party)
        urgent = ["level_up", *(["heal"] if 2 * weakest < self.rules.hero_hp else [])]
        hurt = ["heal"] if weakest < self.rules.hero_hp else []
        order = ["fight", "shoot", *urgent, "explore", "search", *hurt]
        return tuple(move for move in dict.fromkeys(order) if move in legal)[:3]

    def recap(self, state: Dungeon) -> Event:
        beaten = [kind for hero in state.heroes for kind in hero.felled]
        big = [kind for kind in beaten if self.rules.monsters[kind].size == "big"]
        facts = {"beaten": len(beaten), "standing": len(state.monsters), "big": tuple(big[-2:])}
        early = None if beaten else "first" if state.monsters else "start"
        return Event("recap", facts, state.outcome or ("big" if big else early))

    def status(self, state: Dungeon) -> list[Event]:
        told = [Event.of("hero_has", hero=h.id, hp=h.hp, treasure=h.treasure) for h in state.party]
        if state.outcome:
            return told
        if kinds := tuple(dict.fromkeys(monster.kind for monster in state.monsters)):
            told.append(Event.of("monsters_standing", monsters=kinds))
        among = piles.targets(Play(self.rules, state))
        told += [Event.of("health", who=m.label(among), hp=m.hp) for m in among if m.max_hp > 1]
        return [*told, *filter(None, [gates.next_gate(Play(self.rules, state))])]

    def facts(self, state: Dungeon, hero: Adventurer, monster: str | None) -> dict[str, object]:
        boss = next(kind for kind, figure in self.rules.monsters.items() if figure.size == "boss")
        steps = fate.steps(Play(self.rules, state), hero)
        return {"price": self.rules.level_price + hero.levels, "boss": boss, "steps": steps}

    def is_enough(self, play: JuniorPlay) -> bool | None:
        if play.state.phase != "rolling":
            return None
        fate.read(play)
        return fate.effect(play).good > 0

    def deeds(self, state: Dungeon) -> list[Event]:
        return endings.deeds(Play(self.rules, state))

    def view(self, state: Dungeon) -> View:
        rules, play = self.rules, Play(self.rules, state)
        heroes = [
            shown(hero, hp=hero.hp, max_hp=rules.hero_hp, treasure=hero.treasure)
            | {"dice": fate.dice_of(play, hero), "defeats": len(hero.trophies)}
            | {"ally": hero.ally, "items": [], "power": None}
            for hero in state.party
        ]
        among = piles.targets(play)
        monsters: list[dict[str, object]] = [
            {"monster": m.kind, "hp": m.hp, "max_hp": m.max_hp}
            | ({"label": f"{m.kind.replace('_', ' ')} {m.twin}"} if m.has_twin(among) else {})
            for m in among
        ]
        defeated = sum(len(hero.trophies) for hero in state.heroes)
        tiles = max(0, rules.tiles - state.rooms)
        foe = state.target if combat.is_attack(play) else None
        return View(
            heroes,
            monsters,
            {"tiles": tiles, "defeated": defeated},
            foe,
            sidekick=sidekick.pet(play),
        )


def _ask_roll(play: JuniorPlay, facts: dict[str, object]) -> Event:
    state, most = play.state, play.rules.hero_hp
    if state.phase != "rolling":
        return Event("ask_roll_again", facts)
    if combat.is_attack(play):
        facts["monster"] = piles.label(play, state.target)
    die = "d20" if fate.uses_d20(play) else None
    if state.doing != "heal":
        return Event(f"ask_{state.doing}", facts, die)
    patient = state.heroes[state.target]
    event = "ask_heal" if patient is state.hero else "ask_heal_friend"
    facts |= {"friend": patient.id, "most": most}
    return Event(event, facts, "full" if patient.hp >= most else die)
