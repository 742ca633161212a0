"""One input in, one reply out. A move is on the disk before its reply is returned."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache

from assistant.dialogue import chat, handlers, help, listening, misses, players, winding_up
from assistant.dialogue.expecting import expecting
from assistant.dialogue.question import Doubt, PlayUnsaved, ServiceQuestion
from assistant.dialogue.reply import Reply
from assistant.dialogue.reply_builder import ReplyBuilder
from assistant.dialogue.services import Service, ServiceReply
from assistant.dialogue.state import DialogueState, Result, StartOptions
from assistant.dialogue.timer import Timer
from assistant.dialogue.understanding import Reader
from assistant.game.moves import Command, Event, Refused
from assistant.language.commands import NO, STOP, Commands
from assistant.language.decision import Decision, decide
from assistant.language.matcher.matcher import Matcher
from assistant.language.reading import Cost, Reading
from assistant.language.typed import LONGEST_LINE, printable
from assistant.messages import Expecting, Heard, Sound, Transcript, Transcripts
from assistant.progress.library import GameLibrary
from assistant.saves.disk import CannotSave, Unreadable
from assistant.story.composer import Narration

_log = logging.getLogger(__name__)


class Conversation:
    def __init__(
        self,
        library: GameLibrary,
        start: StartOptions,
        matcher: Matcher | None = None,
        *,
        screen: bool = False,
        can_quit: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Unless it `can_quit`, Raven dozes when told to quit, as it would only be restarted."""
        self.services: dict[str, Service] = {}  # filled in by whoever has the devices
        timer = Timer(clock)
        self.state = DialogueState(library, start, self.services, matcher, timer, has_screen=screen)
        self.finished = False
        self._screen = screen
        self._ahead = ThreadPoolExecutor(1, "reader")
        self._can_quit = can_quit
        self._replies = ReplyBuilder(self.state, screen=screen)
        self._reader: tuple[int, Callable[[Transcripts], list[Reading]]] | None = None

    def start(self, *news: Event, then: Commands = ()) -> Reply:
        self._replies.notices.news += news
        return self._carry_out(None, (Command("start"), *then))

    def decide(self, transcripts: Transcripts, *, over_speech: bool = False) -> Decision:
        """What to do about an utterance, spoken or typed. Nothing changes."""
        readings = self._read()(transcripts)
        if over_speech:  # asking would take longer than stopping by mistake
            readings = [
                replace(r, cost=Cost.NONE) if r.commands == (STOP,) else r for r in readings
            ]
        return decide(readings)

    def answer(self, text: str) -> Reply:
        """The reply to a typed line."""
        self.mark_spoken()
        heard = printable(text[:LONGEST_LINE])
        if len(text) > LONGEST_LINE:
            refusal = Result([Event.of("too_long")], ok=False, is_miss=True)
            return replace(self._respond(heard, refusal), taken_as="talk")
        decision = self.decide((Transcript(text, 1.0),))
        if decision.action != "act" and self.state.attention.invited_story:
            return replace(self._carry_out(heard, (Command("carry_on"),)), taken_as="answer")
        if reply := self._follow(decision, heard, typed=True):
            return reply
        if not self.state.matcher:
            self._replies.notices.news += self._replies.notices.once(Event.of("matcher_missing"))
        missed = misses.missed(self.state, "not_understood", typed=True)
        return replace(self._respond(heard, missed), taken_as="talk")

    def hear(self, heard: Heard, *, over_speech: bool = False) -> Reply | None:
        """The reply to an utterance. Table talk gets none."""
        state, decision = self.state, self.decide(heard.transcripts, over_speech=over_speech)
        is_attending = state.attention.level == "awake" or heard.addressed
        if decision.action == "act" or is_attending:
            line = state.book.line(decision.reading.commands) or decision.reading.words.lower()
            if reply := self._follow(decision, line, typed=False):
                return reply
        if heard.addressed:
            return replace(self._respond("", misses.missed_by_name(state)), taken_as="talk")
        was_a_try = heard.like_an_answer or decision.action == "ask"
        if not (is_attending and was_a_try and state.attention.count_miss()):
            return None
        hint = self._replies.remark(help.simpler_way(state, typed=False))
        return replace(self._replies.reply("", hint, ok=False), taken_as="talk")

    def tap(self, command: Command) -> Reply:
        """The reply to a button."""
        self.mark_spoken()
        said: Commands = (command,)
        if command.has("typed"):
            said = chat.as_typed(command, self.decide((Transcript(str(command.word("words")), 1),)))
        return self._act(said, self.state.book.line(said) or "", typed=False)

    def quiet(self) -> Reply:
        """The reply when nobody has given a command for a while."""
        state = self.state
        if state.attention.level == "story":
            return self._carry_out(None, (Command("carry_on"),))
        state.drop_doubt()
        if isinstance(state.question, ServiceQuestion):
            return self._carry_out(None, (state.question.about.but(unanswered=1),))
        state.attention.fire("doze" if self._is_idle() else "timeout")
        if state.attention.level == "dozing":
            return self._replies.reply(None, [])
        if state.active and state.active.finished:
            return self._replies.reply(None, [], chime=False)
        return self._replies.remind()

    def tick(self) -> Reply | None:
        """What the time limit has to say in a lull. Call it every second or so."""
        timer = self.state.timer
        if not (timer.is_lull(self._replies.count) and timer.is_near):
            return None
        if timer.is_up:
            self._replies.notices.news.append(Event.of("time_is_up"))
            return self._carry_out(None, (Command("goodnight"),))
        return next(map(self.announce, winding_up.warning(self.state)), None)

    def announce(self, event: Event) -> Reply:
        """A reply that tells news from outside the game, such as a lost microphone."""
        return replace(self._replies.reply(None, self._replies.remark(event)), is_remark=True)

    def tell(self, said: ServiceReply) -> Reply:
        """What a service says unasked. If it has changed the family's files, play starts anew."""
        if not (library := said.library):
            return self._respond(None, self.state.take_from_service(said))
        options = StartOptions(library.last_game() or library.games[0], named=False)
        matcher, timer = self.state.matcher, self.state.timer
        self.state = DialogueState(
            library, options, self.services, matcher, timer, has_screen=self._screen
        )
        self._replies = ReplyBuilder(self.state, screen=self._screen, count=self._replies.count)
        return self.start(*said.events)

    def explain(self, text: str, about: Command | None = None) -> Reply:
        """Says what a held button does, and the story's hint of its move. Nothing else changes."""
        hint = listening.lore_of(self.state).hints.get(about) if about else None
        speech = [printable(text), *(self._replies.remark(hint) if hint else ())]
        return replace(self._replies.reply(None, speech, chime=False), is_remark=True)

    def mark_spoken(self, count: int | None = None, *, retell: bool = False) -> None:
        """Notes that the last reply was spoken: all of it, or only its first `count` sentences.

        Without this call, the next input takes it that all was heard. With `retell`, any story
        among the rest comes again in the next reply.
        """
        self._replies.mark_spoken(count, retell=retell)
        self.state.library.store.write_if_changed("turns")

    def flush(self) -> None:
        self.state.library.store.write_if_changed()

    def close(self) -> None:
        self._ahead.shutdown(cancel_futures=True)
        self.mark_spoken()
        self.flush()

    def expecting(self) -> Expecting:
        return expecting(self.state, self._read(), biased=self.state.matcher is not None)

    def likely_sentences(self) -> list[str]:
        """What the next reply may say, opening sentences first, so that a voice can get ready."""
        return self._replies.likely_sentences()

    def read_ahead(self) -> None:
        """Has the model read this scene's texts on another thread, while Raven tells it."""
        if matcher := self.state.matcher:
            for text in listening.texts_to_compare(self.state):
                self._ahead.submit(matcher.embed, [text])

    def _read(self) -> Callable[[Transcripts], list[Reading]]:
        """The reader until the next reply. It keeps what the listener has just had it read."""
        if not self._reader or self._reader[0] != self._replies.count:
            read = lru_cache(maxsize=2)(Reader(self.state, self.state.matcher).read)
            self._reader = self._replies.count, read
        return self._reader[1]

    def _follow(self, decision: Decision, heard: str, *, typed: bool) -> Reply | None:
        """Acts or asks back, as was decided. None if Raven does neither."""
        state, reading = self.state, decision.reading
        if decision.action == "ignore":
            return None
        if decision.action == "act" or misses.needs_no_asking(state, reading):
            self.mark_spoken()
            said = listening.about_the_story(state, reading)
            reply = self._act(said, heard, typed=typed, guessed=not reading.exact)
        elif asked := misses.ask_back(state, reading):
            reply = self._respond(heard, asked)
        else:
            return None
        return replace(reply, taken_as=reading.kind)

    def _act(self, said: Commands, heard: str, *, typed: bool, guessed: bool = False) -> Reply:
        """Carries out what was said, as the answer to the pending question if it is one."""
        state, understood = self.state, self.state.book.line(said)
        was_misheard = isinstance(state.question, Doubt) and said
        if state.question and not said:  # a withdrawal takes back what Raven is asking about
            said = (NO,)
        if commands := handlers.resolve(state, said):
            reply = self._carry_out(heard, commands, typed=typed, guessed=guessed)
            return replace(reply, understood=understood if self._screen else None)
        if was_misheard:
            apology = misses.missed(state, "say_it_again", typed=typed)
            return self._respond(heard, replace(apology, ok=True))
        return self._respond(heard, Result([Event.of("never_mind")]))

    def _carry_out(
        self, heard: str | None, commands: Commands, *, typed: bool = True, guessed: bool = False
    ) -> Reply:
        state, attention = self.state, self.state.attention
        was, was_idle = attention.level, self._is_idle()
        story_ended = attention.invited_story and commands[0].name == "carry_on"
        result, narration = self._attempt(commands, guessed=guessed)
        attention.understood()
        if result.then == "repeat":
            attention.fire("ask_story" if was == "story" else "command")
            return self._replies.repeat(heard)
        if result.then == "quit" and not self._can_quit:
            result = replace(result, then="doze")
        if narration.story_prompt and not typed and result.then != "doze":
            attention.fire("ask_story")
        elif result.then == "doze" or (
            self._is_idle() and (story_ended or (result.step and not was_idle))
        ):
            attention.fire("doze")
        if narration.story_prompt:  # one question to a reply
            narration, attention.invited_story = replace(narration, prompt=[]), True
        if result.then not in ("doze", "quit"):
            self._replies.notices.news += winding_up.warning(state)
        if state.active:
            state.profile.last_game = state.active.content.id
        self.finished = result.then == "quit"
        woken = was == "dozing" and result.then != "doze"
        return self._replies.deliver(heard, result, narration, [Sound("wake")] if woken else [])

    def _attempt(self, commands: Commands, *, guessed: bool) -> tuple[Result, Narration]:
        """Handles the commands and saves their move, with the story that its words will tell."""
        state = self.state
        try:
            result = handlers.handle(state, commands)
            result = misses.with_guess_said(state, commands, result) if guessed else result
            result = winding_up.in_time(state, players.with_current_ages(state, result))
            if step := result.step:
                narration = self._replies.compose(result)
                step.save.tale = narration.tale
                state.commit(step)
                state.timer.limit = None if result.then == "doze" else state.timer.limit
                return result, narration
        except Refused as refusal:
            result = Result([refusal.reason], ok=False)
        except CannotSave as error:
            _log.warning("%s", error)
            state.question = PlayUnsaved(
                Event.of("ask_play_unsaved"), commands[0], rest=commands[1:]
            )
            result = Result([Event.of("cannot_save", "full" if error.full else None)], ok=False)
        except Unreadable as error:
            _log.warning("%s", error)
            result = Result([Event.of("save_unreadable")], ok=False)
        return result, self._replies.compose(result)

    def _respond(self, heard: str | None, result: Result) -> Reply:
        self.state.attention.fire("command")
        return self._replies.deliver(heard, result, self._replies.compose(result), [])

    def _is_idle(self) -> bool:
        """Whether the players have gone back to something that Raven takes no part in."""
        active = self.state.active
        return active is not None and active.game.dozes(active.state)
