"""One journal line: the whole state after a move. See docs/developers/save-format.md."""

import codecs
import json
import re
import zlib
from dataclasses import dataclass, field
from typing import Any, Self

FORMAT = 1
_HEAD = len(b'{"crc":"00000000",')
_FORMAT = re.compile(rb'"format": ?([0-9]{1,9})\b')
_REVISION = re.compile(rb'"revision":([0-9]{1,18})\b')


@dataclass(frozen=True)
class Snapshot:
    revision: int
    parent: int | None  # the revision that undo returns to
    state: dict[str, Any]
    command: dict[str, Any] = field(default_factory=dict)
    events: list[dict[str, Any]] = field(default_factory=list)

    @property
    def has_move(self) -> bool:
        return self.parent is not None

    @property
    def milestones(self) -> int:
        """How many chapters are finished. It needs no rules, which may be broken just now."""
        table = self.state.get("table")
        return len(table.get("finished") or ()) if isinstance(table, dict) else 0

    def encoded(self) -> bytes:
        fields = {"format": FORMAT, **vars(self)}
        body = json.dumps(fields, separators=(",", ":"), default=str).encode()[1:]
        return b'{"crc":"%08x",%b\n' % (zlib.crc32(body), body)

    @classmethod
    def read(cls, line: bytes) -> Self | None:
        """None if the line is damaged."""
        line = line.removeprefix(codecs.BOM_UTF8)  # left by an editor that only looked
        if line[:_HEAD] != b'{"crc":"%08x",' % zlib.crc32(line[_HEAD:]):
            return None
        try:
            match json.loads(line):
                case {
                    "revision": int(revision),
                    "parent": int() | None as parent,
                    "state": dict(state),
                    "command": dict(command),
                    "events": list(events),
                } if (parent or 0) < revision:
                    return cls(revision, parent, state, command, events)
        except (ValueError, RecursionError):
            pass
        return None


def is_newer(line: bytes) -> bool:
    """Asks for no checksum, as a later format may work its own out in another way."""
    found = _FORMAT.search(line)
    return found is not None and int(found[1]) > FORMAT


def comes_after(line: bytes, revision: int) -> bool:
    """A glance that spares reading the line."""
    found = _REVISION.search(line)
    return found is not None and int(found[1]) > revision
