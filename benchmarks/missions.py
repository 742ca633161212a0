"""How long missions last, how often they are won, and how much of one is new."""

import random
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path
from statistics import median

from assistant.english import split_sentences
from assistant.progress.games import library_in
from assistant.quest.missions.loading import SAVES
from benchmarks.size import sized
from tests.support import autoplay
from tests.support.homes import table_of
from tests.support.live import Raven
from tests.support.missions import (
    RULES,
    at_random,
    heard_before,
    in_a_row,
    many,
    next_line,
    party,
    planning,
    standing_still,
    won,
)
from tests.support.play import say, start_game
from tests.support.pulse import Pulse

FIRST_SEED = 1000  # the countdowns were set on lower ones
OLDER, YOUNG = 9, 6


def _game(kind):
    with tempfile.TemporaryDirectory() as home:
        return library_in(Path(home)).content(SAVES[kind]).game


def _seeds(count):
    return range(FIRST_SEED, FIRST_SEED + sized(count, small=1))


def balance():
    game, by_player = _game("mission"), {planning: [], standing_still: []}
    for size in range(1, 6):
        planned = list(many(game, party(size, OLDER), planning, _seeds(20)))
        still = list(many(game, party(size, OLDER), standing_still, _seeds(4)))
        lucky = list(many(game, party(size, OLDER), at_random, _seeds(4)))
        little = list(many(game, party(size, YOUNG), at_random, _seeds(4)))
        by_player[planning] += planned
        by_player[standing_still] += still
        yield f"Party of {size}: % won by planning", won(planned), 0, "75 to 90"
        yield "  at random", won(lucky), 0, "40 at most"
        yield "  at random, under eight", won(little), 0, "100"
        for name, games in {"planning": planned, "random": lucky, "young": little}.items():
            target = "45 to 80" if size == 2 else ""
            yield f"  median inputs, {name}", median(g.inputs for g in games), 0, target
        yield "  most inputs", max(g.inputs for g in planned + lucky + little), 0, "500 at most"
    for rule in RULES:
        rates = (
            won([g for g in games if g.state.parts["rule"] == rule]) for games in by_player.values()
        )
        yield f"{rule}: % won by planning, and by standing still", *rates, ""


def _all_said(kind, seed):
    """Returns the sentences of each of five in a row, Raven's routine lines included."""
    with tempfile.TemporaryDirectory() as home:
        conversation, reply = start_game(
            Path(home), "junior", "fighter,wizard", settings=[f"preset={kind}"], seed=seed
        )
        chance, said = random.Random(seed), [[]]
        while len(said) <= 5:
            said[-1] += split_sentences(reply.as_json()["say"])
            said += [[]] if reply.outcome else []
            reply = say(conversation, next_line(conversation, reply, chance))
        return said[:-1]


def variety():
    for kind in SAVES:
        game = _game(kind)
        runs = [list(in_a_row(game, party(2, YOUNG), planning, 10, seed)) for seed in _seeds(10)]
        worst = max(heard_before(run[:5]) for run in runs)
        yield f"Fifth {kind}: % of story sentences heard before, at worst", worst, 0, "15 at most"
        *earlier, last = _all_said(kind, FIRST_SEED)
        heard = {sentence for sentences in earlier for sentence in sentences}
        yield (
            "  % of all sentences, prompts included",
            100 * sum(s in heard for s in last) / len(last),
            0,
            "",
        )
        yield "  words", len(" ".join(last).split()), 0, ""
        for part in ("plot", "villain"):
            fewest = min(len({each.state.parts[part] for each in run}) for run in runs)
            yield f"  {part}s in ten, at fewest", fewest, 0, "6 or more"
        rooms = min(len({name for each in run for name in each.state.dealt}) for run in runs)
        yield "  rooms in ten, at fewest", rooms, 0, "45 or more" if kind == "mission" else ""


def _reply_times(preset, choose):
    times = []
    for seed in _seeds(4):
        with tempfile.TemporaryDirectory() as home:
            conversation, reply = start_game(
                Path(home),
                "junior",
                "fighter,wizard",
                settings=[f"preset={preset}"],
                seed=seed,
                screen=True,
            )
            chance = random.Random(seed)
            while not reply.outcome:
                line, began = choose(conversation, reply, chance), time.process_time()
                reply = say(conversation, line)
                times.append(1000 * (time.process_time() - began))
    return times


def deciding():
    mission = _reply_times("mission", next_line)
    junior = _reply_times("classic", lambda _, reply, chance: autoplay.next_sentence(reply, chance))
    yield (
        "Typed move to reply, median ms of processor: mission, Junior",
        median(mission),
        median(junior),
        "",
    )


def _say_aloud(raven, line, voice, wanted):
    """Returns how it went. A line that is not taken rightly is typed, so that the game goes on."""
    reply, how = raven.try_saying(line, voice), "taken"
    if reply and not reply["ok"] and "yes" in reply["answers"]:
        reply, how = raven.try_saying("yes", "rms"), "asked back"
    if reply and reply["ok"] and _standing(reply) == wanted:
        return how
    has_moved = reply and reply["ok"] and reply["taken_as"] in ("move", "answer", "idea")
    if has_moved or (reply and reply["answers"]):
        raven.type("undo")
    assert _standing(raven.type(line)) == wanted, line
    return "wrong" if has_moved else "lost"


def _standing(reply):
    return table_of(reply), reply["quest"]


def by_voice():
    """A whole mission through a sound server, with all of Raven's narration heard out."""
    voices, chance, tally = cycle(["slt", "rms", "slt-child"]), random.Random(1), Counter()
    flags = ["junior", "--heroes", "fighter,wizard", "--set", "preset=mission", "--seed", "1"]
    with (
        tempfile.TemporaryDirectory() as home,
        Pulse() as pulse,
        Raven(pulse, home, *flags) as raven,
    ):
        # A twin of the game, in this process, knows what a sensible family would say next.
        twin, reply = start_game(
            Path(home, "twin"), "junior", "fighter,wizard", settings=["preset=mission"]
        )
        raven.reply(120)
        began = time.monotonic()
        while not reply.outcome and tally.total() < sized(500, small=3):
            line = next_line(twin, reply, chance)
            reply = say(twin, line)
            how = _say_aloud(raven, line, next(voices), _standing(reply.as_json()))
            tally[how] += 1
            if how != "taken":
                print(f"  {how}: {line}", flush=True)
        minutes = (time.monotonic() - began) / 60
    for how in ("taken", "asked back", "lost", "wrong"):
        yield f"A mission by voice: lines {how}, of all", tally[how], tally.total(), ""
    yield "  minutes, with no time to think or roll", minutes, 0, ""


PARTS = {
    "mission-balance": balance,
    "mission-variety": variety,
    "mission-deciding": deciding,
    "mission-by-voice": by_voice,
}
