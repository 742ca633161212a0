"""Checks, reads and measures a quest: `python -m benchmarks.quests check|read|count`."""

import argparse
import random
import tempfile
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import mean, median, quantiles

from assistant.content.overrides.problems import InvalidFile
from assistant.hearing.listener import Listener
from assistant.language.narrator import Narrator
from assistant.language.phrasebook import describe
from assistant.messages import sentences
from assistant.quest import checks
from tests.support import quests
from tests.support.homes import any_move
from tests.support.play import start_game
from tests.support.players import model_folder


def check(content):
    quest = content.game.rules.text
    problems = checks.errors(quest, content) or checks.warnings(quest, content)
    print(*problems or [f"ok: {len(quest.scenes)} scenes"], sep="\n")


def read(content, options):
    game, narrator = content.game, Narrator(content.script, {}, {})
    player, before = quests.PLAYERS[options.player], None
    played = quests.play_quest(
        content, options.heroes, options.seed, player, options.chapter or 1, options.chapter and 1
    )
    for command, events, state in (step for chapter in played for step in chapter.steps):
        if command:
            print(">", game.choices(before).get(command, [describe(command)])[0])
        said = " ".join(
            s for event in [*events, game.prompt(state)] for s in narrator.line(event)
        ).split()
        print(*said, f"[{state.scene}, {len(said)} words]")
        before = state


def count(content, options):
    runs = [
        quests.play_quest(
            content,
            options.heroes,
            seed,
            quests.PLAYERS[options.player],
            options.chapter or 1,
            options.chapter and 1,
        )
        for seed in range(options.runs)
    ]
    print("chapter  inputs: median (least-most)  boss: median, 95%  turns with no choice  progress")
    for chapters in zip(*runs, strict=True):
        inputs, boss = [c.inputs for c in chapters], [c.boss_inputs for c in chapters]
        number = chapters[0].state.chapter
        steps = len(content.game.rules.text.chapters[number - 1].progress)
        print(
            f"{number:7}  {median(inputs):14} ({min(inputs)}-{max(inputs)})",
            f"{median(boss):17}, {quantiles(boss, n=20)[-1]:.0f}",
            f"{max(c.longest_without_choice for c in chapters):20}",
            f"{min(c.state.progress for c in chapters):10} of {steps}",
        )
    shares = [quests.difference(one, other) for one, other in pairwise(runs)]
    print(
        f"Scenes that differ between two runs: median {median(shares):.0%}, least {min(shares):.0%}"
    )
    print("Endings:", dict(Counter(run[-1].state.ending for run in runs)))
    heard = (Counter(quests.passages_heard(run)) for run in runs)
    for text in sorted({text for counts in heard for text, times in counts.items() if times > 1}):
        print("Heard twice:", text)


def _reply_times(settings, listener):
    """For each input of a simulated game: its CPU time, and then the listener's."""
    chance, times = random.Random(1), []
    with tempfile.TemporaryDirectory() as home:
        conversation, reply = start_game(Path(home), "junior", "fighter,wizard", settings=settings)
        for _ in range(200):
            move = any_move(reply, chance) if reply.offers else "same as last time"
            ready, began = conversation.likely_sentences(), time.process_time()
            reply = conversation.answer(move)
            answered = time.process_time()
            listener.expect(conversation.expecting())
            was_ready = sentences(reply.speech)[0] in ready
            times.append((answered - began, time.process_time() - answered, was_ready))
    return zip(*times, strict=True)


def replying():
    listener = Listener(model_folder())
    plain = list(_reply_times([], listener))
    for preset in ("quest", "mission"):
        ours = list(_reply_times([f"preset={preset}"], listener))
        what = f"A {preset} against Junior: input to reply, median CPU ms"
        yield what, *_ms(median, ours[0], plain[0]), ""
        yield "Readying the listener afterwards, mean CPU ms", *_ms(mean, ours[1], plain[1]), ""
        yield "Replies whose first sentence was prepared ahead", sum(ours[2]), sum(plain[2]), ""


def _ms(average, *samples):
    return [1000 * average(sample) for sample in samples]


PARTS = {"quests": replying}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["check", "read", "count"])
    parser.add_argument("--quest", default="castle")
    parser.add_argument("--home", type=Path, default=Path("/nonexistent"))
    parser.add_argument("--chapter", type=int, help="only this one")
    parser.add_argument("--heroes", type=int, default=2)
    parser.add_argument("--player", choices=quests.PLAYERS, default="sensible")
    parser.add_argument("--story", action="store_true", help="story-only play")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--runs", type=int, default=30)
    options = parser.parse_args()
    try:
        content = quests.load(options.quest, options.home, story_only=options.story)
    except InvalidFile as invalid:
        raise SystemExit("\n".join(map(str, invalid.problems))) from None
    if options.what == "check":
        check(content)
    else:
        {"read": read, "count": count}[options.what](content, options)


if __name__ == "__main__":
    main()
