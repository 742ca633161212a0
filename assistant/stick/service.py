"""The conversation about a USB stick. Slow work has a thread, so that play can go on."""

import errno
import logging
import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from assistant.content.lint import UnknownWords
from assistant.dialogue.question import ServiceQuestion
from assistant.dialogue.services import ServiceReply, Task
from assistant.game.moves import Command, Event, Refused
from assistant.language.commands import NO, YES
from assistant.progress.backup import Backup
from assistant.progress.games import library_in
from assistant.progress.restore import replaced, restore, to_put_back
from assistant.saves.disk import CannotSave
from assistant.saves.home import Home
from assistant.stick import backups, house_files, saving
from assistant.stick.folder import NotAFile, StickFolder, TooMuch
from assistant.stick.progress import changes, contents_of

_log = logging.getLogger(__name__)
_ASK = Command("stick")
_MOST_SAID = 2  # problems; the report has them all
_FAULTS = {
    errno.ENOSPC: "full",
    errno.EDQUOT: "full",
    errno.EROFS: "read_only",
    errno.EACCES: "read_only",
    errno.EPERM: "read_only",
}

Job = Callable[[StickFolder], Task]  # runs on the thread, and returns what the loop must do next


class StickService:
    """Only the loop's thread may call. It alone changes the home."""

    def __init__(
        self, home: Home, post: Callable[[Task], None], unknown_words: UnknownWords | None
    ) -> None:
        self._home, self._post, self._unknown_words = home, post, unknown_words
        self._stick: Path | None = None
        self.idle = threading.Event()  # any thread may wait for this
        self.idle.set()
        self._on_yes: Callable[[], ServiceReply] | None = None
        self._shortlist: backups.Shortlist | None = None  # the backups not yet proposed

    @property
    def is_working(self) -> bool:
        return not self.idle.is_set()

    def plugged_in(self, stick: Path) -> None:
        self._stick = stick
        self._on_yes = self._shortlist = None
        self._use_stick(self._survey)

    def pulled_out(self, stick: Path, others: Sequence[Path]) -> None:
        if stick == self._stick:
            self._stick = others[-1] if others else None
            self._shortlist = None

    def __call__(self, command: Command) -> ServiceReply:
        on_yes, self._on_yes = self._on_yes, None
        job = command.word("job")
        if command.has("declined") or command.has("unanswered"):
            return ServiceReply([Event.of("stick_declined")])
        if self.is_working:
            raise Refused("stick_busy")
        if command.has("sure") and on_yes:
            return on_yes()
        if job == "put_back":
            if not replaced(self._home):
                raise Refused("stick_nothing_replaced")
            self._start(self._propose_putting_back)
            return ServiceReply([Event.of("stick_working", "restore")], working=True)
        jobs: dict[str | None, Job] = {
            None: self._survey,
            "save": self._save,
            "rules": self._take_house_files,
            "backup": self._propose_backup,
            "other_backup": self._propose_backup,
        }
        if job != "other_backup":
            self._shortlist = None
        return self._use_stick(jobs[job], job)

    def _use_stick(self, job: Job, name: str | None = None) -> ServiceReply:
        if self._stick is None:
            raise Refused("stick_fault", "missing")
        self._start(partial(self._attempt, job, name, StickFolder(self._stick)))
        return ServiceReply([Event.of("stick_working", name)], working=True)

    def _attempt(self, job: Job, name: str | None, stick: StickFolder) -> Task:
        """A stick that was pulled in the middle of a write may not even be readable."""
        try:
            return job(stick)
        except OSError:
            if not stick.needs_repair:
                raise
            return self._ask_to_repair(job, name)

    def _ask_to_repair(self, then: Job, name: str | None) -> Task:
        def repair(stick: StickFolder) -> Task:
            stick.request("repair")
            return then(stick)

        found = [Event.of("stick_found")] if name is None else []
        on_yes = partial(self._use_stick, repair, name)
        return self._asking(found, Event.of("ask_stick_repair"), on_yes)

    def _start(self, job: Callable[[], Task]) -> None:
        stick = self._stick

        def work() -> None:
            task = _saying(Event.of("stick_fault"), ok=False)  # should the job have a bug
            try:
                task = job()
            except OSError as fault:
                _log.warning(f"The USB stick: {fault}")
                task = _saying(_fault_of(stick, fault), ok=False)
            finally:
                self._post(partial(self._finish, task))

        self.idle.clear()
        threading.Thread(target=work, name="stick", daemon=True).start()

    def _finish(self, task: Task) -> ServiceReply | None:
        self.idle.set()
        return task()

    def _survey(self, stick: StickFolder) -> Task:
        possible = {
            "save": True,
            "rules": not house_files.read_update(stick, self._home.folder).is_empty,
            "backup": bool(backups.numbered(stick)),
        }
        jobs = [job for job in possible if possible[job]]
        answers = (*(_ASK.but(job=job) for job in jobs), NO)
        question = ServiceQuestion(Event.of("ask_stick", "_".join(jobs)), _ASK, answers)
        return lambda: ServiceReply([Event.of("stick_found")], question)

    def _save(self, stick: StickFolder) -> Task:
        if stick.needs_repair:
            return self._ask_to_repair(self._save, "save")
        return _saying(saving.save(stick, self._home.folder), Event.of("stick_done"))

    def _take_house_files(self, stick: StickFolder) -> Task:
        update = house_files.read_update(stick, self._home.folder)
        if update.is_empty:
            return _saying(Event.of("stick_no_house_files"))
        house_files.check(update, self._home.folder, self._unknown_words)
        problems = _problems(stick, [*update.faults, *update.warnings])
        if update.faults or not (update.taken or update.removed):
            return _saying(Event.of("stick_refused"), *problems, Event.of("stick_done"), ok=False)
        counts = {"taken": len(update.taken), "removed": len(update.removed)}
        told = [Event.of("stick_changed", what, count=n) for what, n in counts.items() if n]
        told += [Event.of("stick_quest", quest=quest) for quest in update.quests]
        backup = Backup(("house_files",), update.files)
        told += [*problems, Event.of("stick_done")]
        if losses := changes(self._home.folder, contents_of(backup)):
            take = partial(self._restore_soon, backup, *told)
            return self._asking(losses, Event.of("ask_restore", "rules"), take)
        return partial(self._restore, backup, *told)

    def _propose_backup(self, stick: StickFolder) -> Task:
        shortlist, self._shortlist = self._shortlist or backups.shortlist(stick), None
        contents, events = next(shortlist)
        if contents is None:
            return _saying(*events, ok=False)
        self._shortlist = shortlist
        events += changes(self._home.folder, contents)
        take = partial(self._restore_soon, contents.backup, Event.of("stick_restored", "backup"))
        if len(backups.numbered(stick)) == 1:
            return self._asking(events, Event.of("ask_restore", "backup"), take)
        other = _ASK.but(job="other_backup")
        return self._asking(events, Event.of("ask_restore", "or_other"), take, other)

    def _propose_putting_back(self) -> Task:
        if (backup := to_put_back(self._home)) is None:
            return _saying(Event.of("stick_nothing_replaced"), ok=False)
        events = changes(self._home.folder, contents_of(backup, strict=False))
        prompt = Event.of(
            "ask_restore", "put_back" if "saves" in backup.parts else "put_back_rules"
        )
        take = partial(self._restore_soon, backup, Event.of("stick_restored"))
        return self._asking(events, prompt, take)

    def _asking(
        self, events: list[Event], prompt: Event, on_yes: Callable[[], ServiceReply], *more: Command
    ) -> Task:
        def ask() -> ServiceReply:
            self._on_yes = on_yes
            return ServiceReply(events, ServiceQuestion(prompt, _ASK, (YES, NO, *more)))

        return ask

    def _restore_soon(self, backup: Backup, *events: Event) -> ServiceReply:
        self._start(lambda: partial(self._restore, backup, *events))
        return ServiceReply([Event.of("stick_working", "restore")], working=True)

    def _restore(self, backup: Backup, *events: Event) -> ServiceReply:
        try:
            restore(self._home, backup)
        except (OSError, CannotSave) as fault:
            _log.warning(f"The stick's files were not taken: {fault}")
            full = fault.full if isinstance(fault, CannotSave) else fault.errno == errno.ENOSPC
            return ServiceReply([Event.of("stick_not_taken", "full" if full else None)], ok=False)
        return ServiceReply(events, library=library_in(self._home.folder))


def _saying(*events: Event, ok: bool = True) -> Task:
    return lambda: ServiceReply(events, ok=ok)


def _problems(stick: StickFolder, problems: list[str]) -> list[Event]:
    """The first few are said. All are written on the stick, in place of the last report."""
    events = [Event.of("stick_problem", problem=p.rstrip(".")) for p in problems[:_MOST_SAID]]
    with suppress(OSError):
        if problems or "Problems.txt" in stick.entries():
            report = "\r\n\r\n".join(problems or ["The last files that Raven took had none."])
            stick.write("Problems.txt", report.encode("utf-8-sig", "replace"))
            events += [Event.of("stick_report")] * bool(problems)
    return events


def _fault_of(stick: Path | None, fault: OSError) -> Event:
    if isinstance(fault, NotAFile | TooMuch):
        name = os.fsencode(fault.filename).decode(errors="replace")
        return Event.of("stick_fault", "link" if isinstance(fault, NotAFile) else "many", name=name)
    # The box shows a stick that it cannot mount as a file.
    if stick and os.path.isfile(stick):  # noqa: PTH113 (Path.is_file can raise)
        return Event.of("stick_fault", "format")
    return Event.of("stick_fault", _FAULTS.get(fault.errno or 0))
