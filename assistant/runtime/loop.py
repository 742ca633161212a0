"""The one loop: inbox, conversation, then screens and speaker. Only its thread touches the game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from assistant.dialogue.conversation import Conversation
from assistant.dialogue.reply import Reply
from assistant.game.moves import Command, Event
from assistant.hearing.capture_thread import CaptureThread
from assistant.hearing.echo.duplex import Interruption, Notice, PoorCancelling
from assistant.hearing.frames import Samples
from assistant.hearing.listener import Listener
from assistant.language.commands import Commands
from assistant.messages import AttentionLevel, Heard, MicrophoneChange, Quiet
from assistant.runtime.floor import Floor
from assistant.runtime.inbox import Explain, Inbox, Input, Leave, Run, Typed
from assistant.speaking.speaker import Speaker


@dataclass
class Loop:
    conversation: Conversation
    screens: list[Callable[[Reply], None]]
    inbox: Inbox = field(default_factory=Inbox)
    speaker: Speaker | None = None
    capture: CaptureThread | None = None
    beat: Callable[[], None] = lambda: None  # called each time the loop comes round
    attention: AttentionLevel = "awake"
    news: list[Event] = field(default_factory=list)  # told with the first reply
    first: Commands = ()  # carried out in the first reply, when playing live
    _latest: int = 0  # the number of the last reply

    def __post_init__(self) -> None:
        self.floor = Floor(self.speaker, self.capture)

    @property
    def has_begun(self) -> bool:
        return self._latest > 0

    def notice(self, item: Notice | MicrophoneChange, after_reply: int) -> None:
        """From the capture thread. Raven lowers its voice without waiting for the loop."""
        if isinstance(item, Interruption) and not item.ended:
            self.floor.interrupt(after_reply)
        else:
            self.inbox.post(item, after_reply)

    def run(self) -> None:
        """Play from the inbox: the microphone, the keyboard and the screen."""
        self._give(self.conversation.start(*self.news, then=self.first))
        while self._come_round(timeout=1):
            pass
        self._let_speaker_finish()

    def _come_round(self, timeout: float) -> bool:
        """Take the next input, if one comes. False once play is over."""
        self.beat()
        if self.floor.state == "listening":
            self.conversation.mark_spoken(self.floor.spoken)
        item, after_reply = self.inbox.take(timeout)
        if isinstance(item, Leave):
            return False
        news = isinstance(item, MicrophoneChange | PoorCancelling)
        if item and (after_reply in (None, self._latest) or news):
            self._take(item)
        elif not item and self.floor.state == "listening" and (due := self.conversation.tick()):
            self._give(due)
        return not self.conversation.finished

    def listen_to(self, recording: Iterable[Samples], listener: Listener) -> None:
        """Play from a recording, whose clock stands still while Raven speaks."""

        def catch_up(before: int) -> None:
            if self._latest != before:
                self._let_speaker_finish()
                listener.expect(self.conversation.expecting())

        def take(notices: list[Heard | Quiet]) -> None:
            for notice in notices:
                before = self._latest
                self._take(notice)
                catch_up(before)

        self._give(self.conversation.start(*self.news))
        catch_up(0)
        for block in recording:
            take(listener.feed(block))
            before = self._latest
            if self.conversation.finished or not self._come_round(timeout=0):
                return self._let_speaker_finish()
            catch_up(before)
        return take(listener.finish())

    def _take(self, item: Input) -> None:
        if isinstance(item, Typed | Command):
            # In live play a typed line interrupts; in a script it waits for the reply before.
            (self.floor.stop if self.capture else self._let_speaker_finish)()
        interrupts = False
        if isinstance(item, Heard) and not item.too_loud and self.floor.state != "listening":
            interrupts = item.completeness != "talk" or item.addressed
            if not interrupts:
                return
        if interrupts or self.floor.state == "listening":
            # Whoever types or taps has had the words in front of them.
            self.conversation.mark_spoken(self.floor.spoken, retell=interrupts)
        if reply := self._reply_to(item, interrupts):
            if interrupts:
                self.floor.stop()
            self._give(reply)

    def _reply_to(self, item: Input, interrupts: bool) -> Reply | None:
        conversation = self.conversation
        match item:
            case Typed(text):
                return conversation.answer(text)
            case Explain(text, about):
                return conversation.explain(text, about)
            case Run(task):
                conversation.flush()
                said = task()
                return replace(conversation.tell(said), from_service=True) if said else None
            case Command():
                return conversation.tap(item)
            case Heard(too_loud=False):
                return conversation.hear(item, over_speech=interrupts)
            case Quiet():
                return conversation.quiet()
            case Interruption(ended=True):
                self.floor.resume()
        return conversation.announce(Event.of(news)) if (news := _news(item)) else None

    def _give(self, reply: Reply) -> None:
        self._latest, self.attention = reply.number, reply.attention
        for screen in self.screens:
            screen(reply)
        self.floor.speak(reply, self.conversation.expecting)
        if self.speaker and self.capture:
            self.speaker.prepare(self.conversation.likely_sentences())
            self.conversation.read_ahead()

    def _let_speaker_finish(self) -> None:
        if self.speaker:
            self.speaker.wait()


def _news(item: Input) -> str | None:
    """The event that Raven announces for it."""
    match item:
        case Heard(too_loud=True):
            return "too_loud"
        case PoorCancelling():
            return "taking_turns"
        case MicrophoneChange(present=present):
            return "microphone_back" if present else "microphone_lost"
    return None
