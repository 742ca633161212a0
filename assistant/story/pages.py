"""A storybook as plain paragraphs, and as one HTML page to print."""

from html import escape
from string import Template

from assistant.story.storybook import Storybook


def game_text(book: Storybook) -> list[str]:
    return [book.title, *book.beats, " ".join(book.deeds), *book.ending]


def game_page(book: Storybook, template: Template) -> str:
    def each(tag: str, texts: list[str]) -> str:
        return "\n".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

    return template.substitute(
        title=escape(book.title),
        heroes=each("li", book.heroes),
        beats=each("p", book.beats),
        scenes=each("li", book.vignettes),
        deeds=each("p", [" ".join(book.deeds)]),
        ending=each("p", book.ending),
        questions=each("li", book.questions),
    )
