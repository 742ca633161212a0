"""How often each size of party wins its first wave of the card game, and how long that takes.

Run `python -m benchmarks.cards [WAVES]`. The default takes about five minutes of one core.
"""

import sys
from statistics import fmean, median

from benchmarks.size import sized
from tests.game.cards.family import first_wave

WAVES = 1000  # for each size of party; a quarter as many for each other way to play
SIZES = range(1, 6)


def won(size, waves, **way):
    return 100 * fmean(first_wave(size, seed, **way).won for seed in range(waves))


def figures(waves=WAVES):
    """Yields (what, Raven's figure, the baseline or limit, the target)."""
    for size in SIZES:
        played = [first_wave(size, seed) for seed in range(waves)]
        party = f"Cards, party of {size}"
        yield f"{party}: won, %", 100 * fmean(w.won for w in played), 70, "70 to 97"
        surged = 100 * fmean(w.cost_a_surge for w in played)
        yield f"{party}: cost a surge, %", surged, 50, "at least the limit"
        turns = median(w.turns for w in played)
        yield f"{party}: median turns, and heroes", turns, size, ""
        yield f"{party}: median attacks, and turns", median(w.attacks for w in played), turns, ""


def other_ways(waves):
    for size in SIZES:
        gentle = [first_wave(size, n, settings={"monsters": "gentle"}) for n in range(waves)]
        print(
            f"Party of {size}: bold play wins {won(size, waves, bold=True):.0f}%;",
            f"gentle monsters are beaten in {100 * fmean(w.won for w in gentle):.0f}%,",
            f"in a median of {median(w.turns for w in gentle):.0f} turns",
            flush=True,
        )


PARTS = {"cards": lambda: figures(sized(WAVES, small=2))}


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else WAVES
    for what, ours, baseline, target in figures(count):
        print(f"{what:<52}{ours:8.3g}{baseline:8.3g}  {target}", flush=True)
    other_ways(count // 4)
