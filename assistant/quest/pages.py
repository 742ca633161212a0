"""A quest's storybook as plain paragraphs, and as one HTML page to print."""

import re
from collections.abc import Iterable
from html import escape
from string import Template

from assistant.quest.chronicle import Chronicle, Pictured

_SYMBOL = re.compile(r'<symbol id="([^"]+)"')


def quest_text(quest: Chronicle) -> list[str]:
    paragraphs = [quest.title, "\n".join(hero.text for hero in quest.heroes)]
    for page in quest.chapters:
        told = [point.text for point in page.high_points]
        told += [f'{asked} "{answer}"' for asked, answer in page.ideas]
        paragraphs.append(f"{page.number}. {page.title}\n{' '.join(told)}")
    return [*paragraphs, quest.last_words]


def quest_page(quest: Chronicle, template: Template, sheets: Iterable[str]) -> str:
    """The SVG sheets of pictures are copied in, so that the page is one file."""
    sprites = "".join(sheet for sheet in sheets if _SYMBOL.search(sheet))
    # A symbol's id is a picture's name after its kind, as in "monster-wolf". Icons come last.
    found = sorted(_SYMBOL.findall(sprites), key=lambda symbol: symbol.startswith("icon-"))
    ids = {symbol.partition("-")[2]: symbol for symbol in reversed(found)}

    def picture(name: str | None) -> str:
        return f'<svg><use href="#{ids[name]}"/></svg>' if name in ids else ""

    def listed(things: Iterable[Pictured]) -> str:
        return "".join(
            f"<li>{picture(t.picture)}<span>{escape(t.text)}</span></li>" for t in things
        )

    chapters = [
        f"<section><header>{picture(page.picture)}<h2>{page.number}. {escape(page.title)}</h2>"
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
        pictures=sprites,
        heroes=listed(quest.heroes),
        keepsakes=listed(quest.keepsakes),
        chapters="\n".join(chapters),
        last_words=escape(quest.last_words),
    )
