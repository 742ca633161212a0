"""Puts a result into words and into a `Reply`, and remembers what was last said."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from assistant.dialogue.listening import OPENERS
from assistant.dialogue.notices import Notices
from assistant.dialogue.options import options, view
from assistant.dialogue.question import Doubt
from assistant.dialogue.reply import Reply
from assistant.dialogue.retelling import Retelling
from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Command, Event, Refused
from assistant.messages import Sound, Speech, sentences
from assistant.story.composer import Lesson, Narration, ReplyComposer, narrator_for
from assistant.story.memory import Tale

_MOST_FORESEEN = 30  # moves whose replies are worked out ahead
_MOST_STORY = 200  # sentences; more than a reply, a repeat and a retelling hold


class ReplyBuilder:
    def __init__(self, state: DialogueState, *, screen: bool, count: int = 0) -> None:
        self._state, self._screen = state, screen
        self.notices = Notices(state)
        self._retelling = Retelling()
        self.count = count  # of the replies so far
        self._last: Speech = []
        self._repeated: Speech = []  # by "repeat that"
        self._doubted: Speech = []  # repeated instead, for as long as Raven is asking about it
        self._question: list[str] = []
        self._story: deque[str] = deque(maxlen=_MOST_STORY)
        self._lesson: Lesson | None = None  # in the last reply, and not yet spoken

    def compose(self, result: Result) -> Narration:
        state = self._state
        if step := result.step:
            game, after = step.active.game, step.state
            composer = ReplyComposer(
                step.active.content, state.profile, step.save.tale, after.heroes
            )
            if result.then == "doze":
                return composer.compose(result.events, None)
            if state.question or state.untold:
                return composer.compose(result.events, state.prompt())
            lull = after if game.can_wait(after) else None
            return composer.compose(result.events, game.prompt(after), lull)
        tale = state.active.save.tale if state.active else Tale()
        composer = ReplyComposer(state.content, state.profile, tale, state.heroes)
        return composer.compose(result.events, state.prompt() if result.then == "prompt" else None)

    def remark(self, *events: Event) -> Speech:
        """Lines that are no answer to an input: no lesson, story or colour comes with them."""
        state = self._state
        turns = state.profile.turns.setdefault(state.content.game.name, {})
        narrator = narrator_for(state.content, turns, state.heroes, state.profile)
        return [sentence for event in events for sentence in narrator.line(event)]

    def deliver(
        self, heard: str | None, result: Result, narration: Narration, lead: Speech
    ) -> Reply:
        self._state.library.store.update(vars(narration.audience))
        active = self._state.active
        narration = self._retelling.add_to(narration, result, active.content.id if active else None)
        notices = self.notices.about_loading()
        notices += self.notices.about_saving(result)
        self._last, self._lesson = [*self.remark(*notices), *narration.speech], narration.lesson
        self._story += [*narration.story, *narration.story_prompt]
        if isinstance(self._state.question, Doubt):
            self._doubted = self._last
        elif not result.is_miss:
            self._repeated = self._last
        if narration.question or result.step:
            self._question = narration.question
        rolled = [dict(event.facts) for event in result.events if event.name == "rolled"]
        speech = [*lead, *self._last]
        return self.reply(heard, speech, ok=result.ok, chime=result.then != "quit", rolled=rolled)

    def repeat(self, heard: str | None) -> Reply:
        is_in_doubt = isinstance(self._state.question, Doubt)
        self._last = self._doubted if is_in_doubt else self._repeated
        self._retelling.repeated(sentences(self._last))
        return self.reply(heard, self._last)

    def remind(self) -> Reply:
        self._question = sentences(self.remark(self._state.prompt()))
        return self.reply(None, [*self.remark(Event.of("reminder")), *self._question])

    def reply(
        self,
        heard: str | None,
        speech: Speech,
        *,
        ok: bool = True,
        chime: bool = True,
        rolled: Sequence[dict[str, object]] = (),
    ) -> Reply:
        state, self.count = self._state, self.count + 1
        active, book, level = state.active, state.book, state.attention.level
        offers = state.stage.offers()
        answers = state.answers() if offers else state.choices()
        answers = [Command("carry_on")] if level == "story" else answers
        has_game = active or state.stage.state.phase != "game"
        last = [Sound("doze" if level == "dozing" else "your_go")] if chime else []
        return Reply(
            self.count,
            heard,
            ok,
            [*speech, *last],
            level,
            game=state.content.game.name if has_game else None,
            turn=active.state.hero.id if active else None,
            roll=str(state.roll.dice) if state.roll else None,
            outcome=active.state.outcome if active else None,
            offers=list(map(book.sentence, offers)),
            answers=list(map(book.sentence, answers)),
            view=view(state),
            volume=state.profile.volume,
            speed=state.profile.speed,
            rolled=list(rolled),
            question=self._question,
            story=tuple(self._story),
            options=options(state) if self._screen else None,
        )

    def mark_spoken(self, count: int | None, *, retell: bool) -> None:
        self._retelling.cut_off(
            sentences(self._last)[count:] if retell and count is not None else []
        )
        lesson, self._lesson = self._lesson, None
        if lesson and lesson.last_sentence in sentences(self._last)[:count]:
            self._state.profile.taught.append(lesson.id)

    def likely_sentences(self) -> list[str]:
        active, replies = self._state.active, []
        offers = active.offers() if active else []
        for command in sorted(offers, key=lambda c: c.name == "roll")[:_MOST_FORESEEN]:
            with suppress(Refused):
                if active and (step := active.decide(command)):
                    replies.append(sentences(self.compose(Result(step.events, step=step)).speech))
        for opener in OPENERS if active else ():
            replies.append(sentences(self.compose(Result([opener], then="wait")).speech))
        return list(dict.fromkeys(s for column in zip_longest(*replies) for s in column if s))
