"""A quest's storybook as plain paragraphs, and as one HTML page to print."""

from collections.abc import Iterable
from html import escape
from string import Template

from assistant import pictures
from assistant.quest.chronicle import Chronicle, Pictured


def quest_text(quest: Chronicle) -> list[str]:
    paragraphs = [quest.title, "\n".join(hero.text for hero in quest.heroes)]
    for page in quest.chapters:
        told = [point.text for point in page.high_points]
        told += [f'{asked} "{answer}"' for asked, answer in page.ideas]
        paragraphs.append(f"{page.number}. {page.title}\n{' '.join(told)}")
    return [*paragraphs, quest.last_words]


def quest_page(quest: Chronicle, template: Template) -> str:
    """The SVG sheets of pictures are copied in, so that the page is one file."""

    def listed(things: Iterable[Pictured]) -> str:
        return "".join(
            f"<li>{_picture(t.picture)}<span>{escape(t.text)}</span></li>" for t in things
        )

    chapters = [
        f"<section><header>{_picture(page.picture)}<h2>{page.number}. {escape(page.title)}</h2>"
        f"<p>We set out to {escape(page.goal)}.</p></header><ul>{listed(page.high_points)}</ul>"
        + "".join(
            f"<blockquote>{escape(asked)} <q>{escape(answer)}</q></blockquote>"
            for asked, answer in page.ideas
        )
        + '<div class="drawing">Draw the best bit here.</div></section>'
        for page in quest.chapters
    ]
    return template.substitute(
        title=escape(quest.title),
        pictures="".join(pictures.sheets()),
        heroes=listed(quest.heroes),
        keepsakes=listed(quest.keepsakes),
        chapters="\n".join(chapters),
        last_words=escape(quest.last_words),
    )


def _picture(words: str | None) -> str:
    """A drawing, or else an emoji in a frame of the same size."""
    if not (name := pictures.picture_for(words or "")):
        return ""
    if symbol := pictures.drawings().get(name):
        return f'<svg><use href="#{symbol}"/></svg>'
    sign = pictures.emoji_for([name])[name]
    return f'<svg viewBox="0 0 48 48"><text x="24" y="37">{sign}\ufe0f</text></svg>'
