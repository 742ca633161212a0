"""The journal by itself: cut, damaged, long and put away."""

import pytest

from assistant.saves import files
from assistant.saves.disk import Unreadable
from assistant.saves.journal import MOST_EARLIER, Journal, Snapshot


def move(revision, padding=0):
    return Snapshot(revision, revision - 1 or None, {"move": revision, "pad": "x" * padding})


def journal_of(folder, moves, padding=0, **options):
    journal = Journal(folder / "game.jsonl", **options)
    journal.begin(move(1, padding))
    for revision in range(2, moves + 1):
        journal.append(move(revision, padding))
    return journal


def test_cut_at_any_byte_it_opens_at_the_last_whole_move_and_takes_the_next(tmp_path):
    journal = journal_of(tmp_path, 3)
    whole = journal.path.read_bytes()
    for length in range(len(whole) + 1):
        journal.path.write_bytes(whole[:length])
        kept = whole[: length + 1].count(b"\n")  # a move that lacks only its newline is whole
        assert journal.last() == (move(kept) if kept else None)
        assert (journal.torn_at() is None) == (b"\n" in whole[length - 1 :][:2] and length > 0)
        journal.append(move(kept + 1))
        assert [s.revision for s in journal.history()] == list(range(kept + 1, 0, -1))


@pytest.mark.parametrize("flip", [0x01, 0x20, 0xFF])
def test_a_change_to_any_byte_of_a_move_is_noticed(tmp_path, flip):
    journal = journal_of(tmp_path, 2)
    whole = journal.path.read_bytes()
    for place in range(whole.index(b"\n") + 1, len(whole) - 1):
        journal.path.write_bytes(whole[:place] + bytes([whole[place] ^ flip]) + whole[place + 1 :])
        assert journal.last() == move(1), place


@pytest.mark.parametrize("junk", [b"\0" * 100_000, b"\xff\n" * 50, b"[]\n", b'{"crc":"00000000",'])
def test_mending_cuts_off_the_damage_and_keeps_the_file_as_it_was(tmp_path, junk):
    journal = journal_of(tmp_path, 3)
    whole = journal.path.read_bytes()
    journal.path.write_bytes(whole + junk)
    assert journal.repair().read_bytes() == whole + junk
    assert journal.path.read_bytes() == whole
    assert journal.repair() is None


def test_windows_line_ends_and_a_byte_order_mark_are_no_damage(tmp_path):
    journal = journal_of(tmp_path, 2)
    journal.path.write_text(journal.path.read_text(), "utf-8-sig", newline="\r\n")
    assert (list(journal.history()), journal.torn_at()) == ([move(2), move(1)], None)


@pytest.mark.parametrize("padding", [0, 5_000, 40_000])
def test_lines_are_read_from_the_end_across_blocks(tmp_path, padding):
    path = journal_of(tmp_path, 9, padding).path
    whole, lines = path.read_bytes(), list(files.lines_from_the_end(path))
    assert [line for _, line in lines] == whole.splitlines()[::-1]
    assert all(whole[start:].startswith(line) for start, line in lines)


def test_a_long_journal_stays_within_its_limit_and_keeps_its_newest_moves(tmp_path):
    journal = journal_of(tmp_path, 1, limit=20_000)
    for revision in range(2, 600):
        journal.append(move(revision))
        assert journal.path.stat().st_size <= 20_000
    kept = [snapshot.revision for snapshot in journal.history()]
    assert kept == list(range(599, 599 - len(kept), -1))
    assert len(kept) >= 10_000 // len(move(599).encoded())
    assert [path.name for path in tmp_path.iterdir()] == ["game.jsonl"]


def test_only_so_many_earlier_games_are_kept_and_they_are_the_newest(tmp_path):
    for moves in range(1, MOST_EARLIER + 4):
        journal = journal_of(tmp_path, moves)
    lengths = [Journal(path).last().revision for path in files.copies_of(journal.path, "earlier")]
    assert lengths == list(range(3, MOST_EARLIER + 3))


def test_a_newer_format_is_refused_whatever_its_checksum(tmp_path):
    journal = journal_of(tmp_path, 2)
    newer = journal.path.read_bytes() + b'{"format": 2, "sha": "", "revision": 3}\n'
    journal.path.write_bytes(newer)
    for attempt in (journal.last, journal.repair, lambda: journal.begin(move(1))):
        with pytest.raises(Unreadable, match="newer Raven"):
            attempt()
    assert journal.path.read_bytes() == newer
