"""A touch screen in Chromium, and a finger for it. The page's clock moves only when told to."""

import json
import re
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.web.support import every_button

SIZES = [(800, 480), (1280, 720), (720, 1280), (1920, 1080)]
REST = 1100  # milliseconds after which a tap is no longer the second of two
_FAULTS = Path(__file__).with_name("faults.js").read_text().rstrip(";\n")
_MIDDLE = """([selector, text]) => {
  if (document.body.classList.contains("away")) return null;
  const label = (e) => e.querySelector(".label > span")?.firstChild.data ?? e.ariaLabel;
  const twin = (e) => e.querySelector(".twin")?.textContent;
  const reads = (e) => !text || [label(e), twin(e)].filter(Boolean).join(" ") === text;
  const found = [...document.querySelectorAll(`${selector}:not([inert] *)`)].find(reads);
  if (!found) throw new Error(`No ${selector} ${text ?? ""} in: ${document.body.innerText}`);
  const box = found.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""
_SHOWS = """([run, revision]) => {
  const [ours, shown] = (document.body?.dataset.ticket ?? "").split("/");
  return ours === run && Number(shown) >= Number(revision);
}"""
# The page takes these displays as it would from another tab, which spares a round trip for each.
_LOOK_THROUGH = f"""async (displays) => {{
  const [tabs, looks] = [new BroadcastChannel("raven"), []];
  let shown;
  const watcher = new MutationObserver(() => shown());
  watcher.observe(document.body, {{ attributeFilter: ["data-ticket"] }});
  for (const display of JSON.parse(displays)) {{
    tabs.postMessage({{ kind: "display", data: display }});
    while (document.body.dataset.ticket !== display.ticket) await new Promise((go) => (shown = go));
    const turn = !display.over && display.heroes.find((hero) => hero.hero === display.turn).kind;
    const portrait = document.querySelector("#heroes .portrait").offsetWidth;
    const [heroes, monsters] = [display.heroes.length, display.monsters.length];
    looks.push({{ heroes, monsters, portrait, faults: ({_FAULTS})(turn) }});
  }}
  tabs.close();
  watcher.disconnect();
  return looks;
}}"""
_UNPAINTED = "addEventListener('DOMContentLoaded', () => (document.body.style.opacity = 0))"
_RESIZED = "(width) => innerWidth === width && dispatchEvent(new Event('resize'))"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        program, flags = shutil.which("chromium"), ["--disable-gpu", "--disable-quic"]
        with playwright.chromium.launch(executable_path=program, args=flags) as browser:
            yield browser


class Finger:
    """Touches the page, and waits for what comes of it."""

    def __init__(self, browser, raven, *, painted=False):
        """A page that is not painted has the same layout and takes taps, in half the time."""
        self.raven, self.errors = raven, []
        self.context = browser.new_context(
            viewport=dict(zip(("width", "height"), SIZES[0], strict=True)),
            has_touch=True,
            device_scale_factor=1 if painted else 0.25,
            reduced_motion="reduce",
            bypass_csp=painted,  # for the style that hides the words
        )
        self.context.set_default_timeout(60_000)
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.context.on("request", self._check_request)
        if not painted:
            self.context.add_init_script(_UNPAINTED)
        self.context.clock.install(time=0)
        self.context.clock.pause_at(3600)
        self.open_tab()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert not self.errors

    def _check_request(self, request):
        if not request.url.startswith(self.raven.address):
            self.errors.append(request.url)

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.goto(self.raven.address)
        self.catch_up()

    def start(self, *arguments, **options):
        """Begins another game in an in-process Raven, with nothing left open on the page."""
        while self.page.is_visible('[data-control="back"]:not([inert] *)'):
            self.open("Back")
        if self.page.is_visible("#sheet"):
            self.open("Close")
        self.raven.start(*arguments, **options)
        self.catch_up()

    def catch_up(self):
        self.page.wait_for_function(_SHOWS, arg=self.raven.ticket().split("/"), polling=5)

    def wait(self, milliseconds):
        self.context.clock.run_for(milliseconds)

    def wait_until(self, selector):
        """Lets the page's time pass until this shows."""
        for _ in range(1200):
            if self.page.is_visible(selector):
                return
            self.wait(500)
            time.sleep(0.05)
        raise AssertionError(f"{selector} never showed")

    def type(self, *lines):
        """A short cut by keyboard to the moment that matters."""
        reply = self.raven.type(*lines)
        self.catch_up()
        return reply

    def resize(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        self.page.wait_for_function(_RESIZED, arg=size[0], polling=5)

    def find(self, selector, text=None):
        """The middle of an element, once the last tap is well in the past."""
        self.wait(REST)
        # Many rests in a moment of real time look to the page like a Raven that has hung.
        while not (middle := self.page.evaluate(_MIDDLE, [selector, text])):
            self.wait_until("body:not(.away)")
        return middle

    def touch(self, selector, text=None):
        self.page.touchscreen.tap(*self.find(selector, text))

    def hold(self, selector, text=None):
        """Presses for a second, and lets go."""
        x, y = self.find(selector, text)
        touches = self.context.new_cdp_session(self.page)
        down = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        touches.send("Input.dispatchTouchEvent", down)
        self.page.wait_for_selector(".pressed")
        self.wait(1000)
        touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        touches.detach()

    def open(self, *labels):
        for label in labels:
            self.touch("button", label)

    def reply(self):
        reply = self.raven.line()
        self.catch_up()
        return reply

    def answer(self, selector, text=None):
        """Touches something that speaks to Raven, and returns the reply once the page shows it."""
        self.touch(selector, text)
        return self.reply()

    def say(self, sentence):
        reply = self.answer(f'[data-say="{sentence}"]')
        assert (reply["heard"], reply["ok"]) == (sentence, True), reply
        return reply

    def way_to(self, sentence):
        """The buttons that lead to the one that says this."""
        display = self.raven.display()
        more = [{"label": "More", "buttons": display["more"]}]
        ways = every_button(
            *(display[part] for part in ("moves", "ways", "pad", "extras")), more, display["chat"]
        )
        found = [way for way, button in ways if button.get("say") == sentence]
        assert found, f"No button says {sentence!r}"
        return found[0]

    def choose(self, sentence):
        self.open(*self.way_to(sentence))
        return self.say(sentence)

    def each(self, selector, what="ariaLabel"):
        return self.page.eval_on_selector_all(selector, f"(all) => all.map((e) => e.{what})")

    def pictures(self, selector):
        return [name[1:] for name in self.each(f"{selector} use", "href.baseVal")]

    def health(self):
        """As the page gives it for each hero and monster."""
        return [int(re.search(r"(\d+)/", label)[1]) for label in self.each(".health")]

    def faults(self):
        reply = self.raven.last
        kinds = [hero["kind"] for hero in reply["heroes"] if hero["hero"] == reply["turn"]]
        return self.page.evaluate(_FAULTS, kinds[0] if kinds and reply["offers"] else None)

    def look_through(self, displays):
        """Shows each display, and returns its faults and the size of a hero's portrait."""
        return self.page.evaluate(_LOOK_THROUGH, json.dumps(displays))
