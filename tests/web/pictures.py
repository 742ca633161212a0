"""Draws the manual's pictures, or with a folder, every stop of every tour."""

import argparse
import tempfile
from pathlib import Path

from tests.support.missions import play_until
from tests.support.play import ROOT
from tests.web.finger import REST, SIZES, Finger, chromium
from tests.web.support import InProcess
from tests.web.tours import BRISK, TOURS, walk

NO_WORDS = ".label, .label small, .name, #caption *, h1, #opening { color: transparent !important }"


def for_the_manual(finger, homes):
    finger.raven.shown = {"raven": "listening", "hearing": "listening", "sound": "on", "level": 2}
    finger.resize((896, 504))
    finger.start(homes / "junior", "junior", "wizard,ranger", seed=2, settings=BRISK)
    finger.type("call the wizard Pip", "call the ranger Willow", "explore", "make it a wolf")
    finger.type("explore", "make it a kobold", "search", "plus plus", "explore")
    finger.type("make it a wraith", "fight the kobold", "minus blank")
    finger.page.screenshot(path=ROOT / "docs/families/screen.png")
    settings = ["preset=quest", "chapter=3", *BRISK]
    finger.start(homes / "quest", "junior", "wizard,ranger", settings=settings)
    finger.type("call the wizard Pip", "call the ranger Willow")
    raven = finger.raven
    while not raven.reply.view.goal.done or raven.reply.options.prompt.name != "ask_choosing":
        finger.type(raven.last["offers"][0])
    finger.page.screenshot(path=ROOT / "docs/families/screen-quest.png")
    settings = ["preset=mission", "ages=9,8", *BRISK]
    finger.start(homes / "mission", "junior", "wizard,ranger", settings=settings, seed=5)
    finger.type("call the wizard Pip", "call the ranger Willow")
    raven.show(play_until(raven.conversation, raven.reply, _has_its_task))
    finger.catch_up()
    finger.page.screenshot(path=ROOT / "docs/families/screen-mission.png")


def _has_its_task(_, state):
    return state.task and state.phase == "turn"


def every_stop(finger, homes, folder, sizes, words):
    for tour in TOURS:
        for stop, (width, height) in walk(tour, finger, homes, sizes):
            finger.wait(REST)
            finger.find("body")
            path = folder / f"{tour.__name__}, {stop}, {width}x{height}.png"
            finger.page.screenshot(path=path, style=None if words else NO_WORDS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--small", action="store_true", help="only at 800x480")
    parser.add_argument("--no-words", action="store_true", help="as a non-reader sees it")
    asked = parser.parse_args()
    with chromium() as browser, InProcess() as raven, tempfile.TemporaryDirectory() as homes:
        raven.start(Path(homes), None)
        with Finger(browser, raven, painted=True) as finger:
            if asked.folder:
                sizes = SIZES[:1] if asked.small else SIZES
                every_stop(finger, Path(homes), asked.folder, sizes, not asked.no_words)
            else:
                for_the_manual(finger, Path(homes))


if __name__ == "__main__":
    main()
