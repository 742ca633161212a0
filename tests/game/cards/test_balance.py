"""A seeded share of benchmarks/cards.py, to catch a change that upsets the balance."""

from tests.game.cards.family import first_wave

WAVES = 20


def test_sensible_play_wins_most_first_waves_at_a_price():
    waves = {size: [first_wave(size, seed) for seed in range(WAVES)] for size in range(1, 6)}
    for size, played in waves.items():
        assert sum(wave.won for wave in played) >= 0.7 * WAVES, size
        assert sum(wave.cost_a_surge for wave in played) >= 0.5 * WAVES, size
    # So few waves can show the upper limit only for all sizes together.
    assert sum(wave.won for played in waves.values() for wave in played) <= 0.97 * WAVES * 5
