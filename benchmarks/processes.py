"""Measures and restrains a process together with its children."""

import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil


def family(pid):
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


@contextmanager
def _repeating(step):
    over = threading.Event()

    def repeat():
        while not over.is_set():
            with suppress(psutil.NoSuchProcess):
                step()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


class Peak:
    """The most megabytes seen. RSS counts a shared library in every process, PSS only once."""

    def __init__(self, pid):
        self.rss = self.pss = 0
        self._pid = pid
        self._sampling = _repeating(self._sample)

    def __enter__(self):
        self._sampling.__enter__()
        return self

    def __exit__(self, *fault):
        self._sampling.__exit__(*fault)

    def _sample(self):
        time.sleep(0.2)
        memories = [process.memory_full_info() for process in family(self._pid)]
        self.rss = max(self.rss, sum(memory.rss for memory in memories) / 1e6)
        self.pss = max(self.pss, sum(memory.pss for memory in memories) / 1e6)


def throttled(pid, share, *, with_children=True):
    """Stops them all whenever they have had more than `share` of one core, as a CPU quota does."""
    used, paid_until = {}, time.monotonic()

    def step():
        nonlocal paid_until
        time.sleep(0.01)
        processes = family(pid) if with_children else [psutil.Process(pid)]
        before = sum(used.values()) if used else sum(sum(p.cpu_times()[:2]) for p in processes)
        used.update({process.pid: sum(process.cpu_times()[:2]) for process in processes})
        now = time.monotonic()
        paid_until = max(paid_until, now - 0.03) + (sum(used.values()) - before) / share
        if paid_until > now:
            with ExitStack() as stopped:
                for process in processes:
                    process.suspend()
                    stopped.callback(process.resume)
                time.sleep(paid_until - now)

    return _repeating(step)
