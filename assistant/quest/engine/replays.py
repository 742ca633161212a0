"""Playing a chapter again. Its first telling stands until the replay is finished."""

from assistant.quest.engine.state import QuestPlay, Record, Replaced, chapter_of, record_of


def begin(play: QuestPlay) -> None:
    """Takes back what this chapter gave and took, unless a later chapter has had its say."""
    state, chapters = play.state, play.rules.text.chapters
    record = record_of(play)
    page = [memory for memory in state.memories if memory.chapter == state.chapter]
    if state.chapter in state.finished and not state.replaced:
        state.replaced = Replaced(
            has=dict(state.has), ideas=dict(state.ideas), before=record.before, memories=page
        )
    later = [state.records.get(chapter.start, Record()) for chapter in chapters[state.chapter :]]
    for name, seat in record.before.items():
        if any(name in each.before for each in later):
            continue
        state.has.pop(name, None)
        if seat is not None:
            state.has[name] = seat
    record.before, state.found = {}, 0
    state.memories = [memory for memory in state.memories if memory.chapter != state.chapter]
    _assume_the_story_so_far(play)


def _assume_the_story_so_far(play: QuestPlay) -> None:
    """What is assumed counts as the last chapter's doing, until that is really played."""
    state = play.state
    if state.chapter - 1 in state.finished:
        return
    for name in chapter_of(play).assume:
        if name not in state.has:
            state.has[name] = state.turn
            record_of(play, max(1, state.chapter - 1)).before.setdefault(name, None)


def abandon(play: QuestPlay) -> None:
    """Puts back the first telling, if a replay is under way."""
    state = play.state
    if first := state.replaced:
        state.has, state.ideas, state.replaced = first.has, first.ideas, None
        record_of(play).before = first.before
        others = [memory for memory in state.memories if memory.chapter != state.chapter]
        state.memories = [*others, *first.memories]
