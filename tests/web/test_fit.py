"""Sizes, portraits and pictures, as faults.js checks them, at every size of screen."""

import pytest

from tests.web.finger import SIZES
from tests.web.support import InProcess
from tests.web.tours import BRISK, FIVE, TOURS, walk

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_kind_of_screen_can_be_played(play, tmp_path, tour):
    finger = play(None)
    faults = {where: finger.faults() for where in walk(tour, finger, tmp_path, SIZES[::2])}
    assert faults
    assert {where: found for where, found in faults.items() if found} == {}


def junior(raven):
    raven.type("variety off", "long game")
    while len(raven.last["monsters"]) < 11:
        yield
        raven.type("explore")
    yield


def horrified(raven):
    yield
    raven.type("fight", "one")
    yield


def cards(raven):
    raven.type("gentle monsters")
    while raven.last["monsters"]:
        yield
        raven.type(f"the {raven.last['monsters'][0]['label']} has zero")
    yield


def quest(raven):
    counts = set()
    while len(counts) < 3:
        if (count := len(raven.last["monsters"])) not in counts:
            counts.add(count)
            raven.show(raven.reply)
            yield
        offers = raven.last["offers"]
        raven.type_unseen("fight" if "fight" in offers else offers[0])


@pytest.mark.parametrize(
    ("crowd", "monsters"), [(junior, 12), (horrified, 2), (cards, 6), (quest, 3)]
)
def test_any_number_of_heroes_and_monsters_fits(play, tmp_path, crowd, monsters):
    """Each game goes up to the most monsters that it can have, or to eleven."""
    game = "junior" if crowd is quest else crowd.__name__
    settings = [*BRISK, *(["preset=quest", "chapter=6"] if crowd is quest else [])]
    kinds = FIVE.replace("ranger", "bard" if crowd is horrified else "ranger").split(",")
    finger, displays = play(None), []
    run = {"run": finger.raven.display()["run"]}
    with InProcess() as raven:
        for heroes in range(1, 6):
            party = ",".join(kinds[:heroes])
            raven.start(tmp_path / party, game, party, dice="table", settings=settings)
            displays += [raven.display() | run for _ in crowd(raven)]
    counts = {(len(display["heroes"]), len(display["monsters"])) for display in displays}
    assert counts == {(h, m) for h in range(1, 6) for m in range(monsters)}
    for turn, size in enumerate(SIZES):
        # The smallest screen shows every display. The others share them, and each gets every count.
        share = [s for s in displays if (len(s["heroes"]) + len(s["monsters"])) % 3 == turn - 1]
        finger.resize(size)
        looks = finger.look_through(share or displays)
        assert [(size, look) for look in looks if look["faults"]] == []
        widths = {(look["heroes"], look["portrait"]) for look in looks}
        assert len(widths) == len(dict(widths)), "a hero's size does not depend on the monsters"
