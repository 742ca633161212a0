"""The card game as the dialogue sees it: what to roll, what to ask and what to show."""

from collections.abc import Sequence

from assistant.game.cards import hands, monster_deck, monsters, waves
from assistant.game.cards.phases import ATTACKS, MONSTER_PHASES, MOVES, PHASES
from assistant.game.cards.rules import CardRules
from assistant.game.cards.state import CardHero, CardsPlay, Castle
from assistant.game.dice import D20
from assistant.game.engine import Game
from assistant.game.machine import Play
from assistant.game.moves import Command, Event, Refused, Word
from assistant.game.rolls import RollRequest, draw
from assistant.game.targets import HURT
from assistant.game.view import Label, View, shown


class Cards(Game[CardRules, Castle]):
    name = "cards"
    first_phase = "deal"
    rules_type = CardRules
    state_type = Castle
    phases = PHASES
    moves = MOVES

    def new_hero(self, kind: str) -> CardHero:
        return hands.new_hero(self.rules, kind)

    def slots(self) -> dict[str, Sequence[Word]]:
        rules, kinds = self.rules, self.rules.monsters.values()
        toughest = monsters.toughened(max(kind.hp for kind in kinds), max(1, *rules.toughness))
        return {
            "number": range(1, D20.sides + 1),
            "hp": range(max(toughest, rules.deck) + 1),
            "small_hp": range(rules.deck + 1),
            "surges": range(rules.surges + 2),
            "monster": list(rules.monsters),
            "figure": list(rules.monsters),
            "twin": [*rules.twins[: max(kind.figures for kind in kinds)], HURT],
        }

    def request(self, state: Castle) -> RollRequest | None:
        match state.phase:
            case "deal":
                return draw(len(monsters.spare_figures(Play(self.rules, state))))
            case "monster_card":
                return draw(len(monster_deck.cards_left(Play(self.rules, state))))
            case "movement":
                return RollRequest(D20, "table")
            case "attack":
                return RollRequest(D20, "hero")
            case "strike":
                return RollRequest(D20, "hero" if _roller(state) else "table")
        return None

    def label(self, state: Castle, command: Command) -> Label:
        is_card = command.name in (*ATTACKS, "boost", "weaken", "heal")
        return Label(cost={"hand": 1} if is_card else {})

    def out_of_turn(self, play: CardsPlay) -> Refused:
        state, move = play.state, play.command.name
        if state.outcome and move not in ("yes", "no"):
            return Refused("all_over" if state.phase == "over" else "none_left")
        if move == "another_wave":
            return Refused("wave_under_way")
        if move == "swap":
            return Refused("too_late_to_swap")
        if state.phase == "choice" and (move == "roll" or play.command.has("monster")):
            return Refused("card_first")
        if state.phase in MONSTER_PHASES and move in PHASES.triggers("choice"):
            return Refused("monsters_turn", monster=monsters.label(play, state.foe))
        return super().out_of_turn(play)

    def can_wait(self, state: Castle) -> bool:
        return state.phase in ("movement", "choice")

    def prompt(self, state: Castle) -> Event:
        facts: dict[str, object] = {"hero": state.hero.id, "dice": D20}
        if state.phase == "choice":
            played = state.attacked or state.blues
            ask = "end_turn" if state.hero.hand < 2 else "another_card" if played else "card"
            return Event(f"ask_{ask}", facts)
        if state.phase in ("attack", *MONSTER_PHASES):
            facts["monster"] = monsters.label(Play(self.rules, state), state.foe)
        if state.phase == "strike" and (roller := _roller(state)):
            return Event("ask_strike", {**facts, "roller": roller.id}, "out_player")
        return Event(f"ask_{state.phase}", facts, state.attack if state.phase == "attack" else None)

    def recap(self, state: Castle) -> Event:
        if state.outcome:
            variant = "after_a_win" if state.outcome != "won" and state.wave > 1 else state.outcome
            return Event.of("recap_ended", variant, wave=state.wave, won=state.wave - 1)
        facts = {"hero": state.hero.id, "hand": state.hero.hand, "count": len(state.standing)}
        return Event("recap", facts)

    def status(self, state: Castle) -> list[Event]:
        play = Play(self.rules, state)
        for hero in state.party:
            event = "is_out" if hero.out else "hand_and_surges"
            play.tell(event, hero=hero.id, hand=hero.hand, surges=hero.surges)
        for tile in state.standing:
            play.tell("health", who=monsters.label(play, tile), hp=state.monsters[tile].hp)
        extra = monster_deck.bells_counted(play) * self.rules.bell.damage
        if extra and not state.outcome:
            play.tell("bells_so_far", damage=extra)
        return play.events

    def facts(self, state: Castle, hero: CardHero, monster: str | None) -> dict[str, object]:
        play, stats = Play(self.rules, state), self.rules.heroes[hero.kind]
        facts: dict[str, object] = {"ac": stats.ac, "speed": stats.speed}
        tiles = [tile for tile in state.standing if state.monsters[tile].kind == monster]
        if tiles:
            tile = state.foe if state.foe in tiles else tiles[0]
            facts["monster_ac"] = ac = monsters.stats(play, tile).ac
            facts["need"] = max(1, ac - stats.attack - hero.boost)
            facts["monster_need"] = max(1, stats.ac - monster_deck.strike_bonus(play, tile))
            facts["monster_damage"] = monster_deck.strike_damage(play, tile)
        return facts

    def is_enough(self, play: CardsPlay) -> bool | None:
        state = play.state
        need = {"attack": "need", "strike": "monster_need"}.get(state.phase)
        facts = self.facts(state, state.hero, state.monster.kind)
        return play.command.number() >= int(str(facts[need])) if need else None

    def deeds(self, state: Castle) -> list[Event]:
        return waves.deeds(Play(self.rules, state))

    def view(self, state: Castle) -> View:
        play = Play(self.rules, state)
        return View(
            [_hero_shown(play, hero) for hero in state.party],
            [_monster_shown(play, tile) for tile in state.standing],
            {"wave": state.wave, "bells": monster_deck.bells_counted(play)},
            state.standing.index(state.foe) if state.phase in ("attack", *MONSTER_PHASES) else None,
        )


def _roller(state: Castle) -> CardHero | None:
    """A player whose hero is out rolls for the monsters. Several take turns at it."""
    out = [hero for hero in state.party if hero.out]
    return out[state.turns_taken // len(state.party) % len(out)] if out else None


def _hero_shown(play: CardsPlay, hero: CardHero) -> dict[str, object]:
    cards = hero.model_dump(include={"surges", "deck", "discards", "out", "boost"})
    return shown(hero, hp=hero.hand, max_hp=hands.stats(play, hero).hand, **cards)


def _monster_shown(play: CardsPlay, tile: int) -> dict[str, object]:
    monster = play.state.monsters[tile]
    return {
        "monster": monster.kind,
        "label": monsters.label(play, tile).replace("_", " "),
        "hp": monster.hp,
        "max_hp": monsters.full_hp(play, tile),
        "ac": monsters.stats(play, tile).ac,
        "damage": monster_deck.strike_damage(play, tile),
        "weakened": monster.weakened,
    }
