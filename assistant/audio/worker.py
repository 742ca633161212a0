"""Child processes for the native code that may hang or abort: voices and sound devices."""

import fcntl
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import threading
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

# Seconds for which half a message may stall before the child counts as hung.
_STALL = struct.pack("ll", 5, 0)


class WorkerLost(Exception):
    """The child crashed, hung or was ended."""


class WorkerHung(WorkerLost):
    """The child passed its time limit, which a busy machine may cause."""


class Worker:
    """Runs a script whose first argument is the descriptor of a `Connection` to us."""

    def __init__(self, script: Path, *arguments: str) -> None:
        ours, theirs = socket.socketpair()
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, _STALL)
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, _STALL)
        self._connection = Connection(ours.detach())
        self._readable = select.poll()  # `Connection.poll` builds a selector for every message
        self._readable.register(self._connection, select.POLLIN)
        lifeline, self._lifeline = socket.socketpair()
        with theirs, lifeline:
            self._process = subprocess.Popen(
                [sys.executable, "-P", script, str(theirs.fileno()), *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno(), lifeline.fileno()],
                process_group=0,  # Ctrl-C is ours to handle
            )
            # The kernel kills the child when our end closes, however we die and even if it hangs.
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, self._process.pid)
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        self._sending = threading.Lock()

    def send(self, *message: object) -> None:
        """Never fails: the loss of the child shows in `receive`."""
        with self._sending:
            try:
                self._connection.send(message)
            except OSError:
                self._process.kill()

    def receive(self, limit: float) -> tuple[Any, ...]:
        try:
            if not self._readable.poll(limit * 1000):
                raise WorkerHung("it stopped answering")
            return tuple(self._connection.recv())
        except (EOFError, OSError):
            raise WorkerLost("it crashed") from None

    def end(self) -> None:
        """Safe from any thread: one that waits in `receive` gets `WorkerLost`."""
        self._process.kill()
        self._process.wait()
        self._lifeline.close()
