// Evaluated in the page: everything that would stop a child from playing what is showing.
(turn) => {
  const faults = [];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetWidth && !e.closest("[inert]"));
  const tell = (what, e) => faults.push(`${what}: ${e.id || e.className} ${e.textContent}`);
  const box = (e) => e.getBoundingClientRect();
  const leaves = (e, parent) => {
    const [a, b] = [box(e), box(parent)];
    return Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > 2;
  };

  for (const e of shown(".label, .name, #question, #pinned"))
    if (e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1) tell("spills", e);
  for (const e of shown("body > *, button")) if (leaves(e, document.body)) tell("off screen", e);
  for (const e of shown(":is(.fitted, button, .health, .piece, #heroes, #between, #goal, #caption) > :not(#heard, .candle, .mark, .rule, .figures)"))
    if (leaves(e, e.parentElement)) tell("out of its box", e);
  const things = shown("button, .piece, #fallen .die, #tallies, #goal, #say, #heard");
  const boxes = things.map(box);
  boxes.forEach((a, n) =>
    boxes.slice(0, n).forEach((b, m) => {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (Math.min(across, down) > 2 && things[n].id + things[m].id !== "sayheard")
        tell(`covers ${things[m].textContent}`, things[n]);
    }),
  );

  // The least sizes, in pixels.
  const least = (selector, size) => {
    for (const e of shown(selector))
      if (Math.min(e.offsetWidth, e.offsetHeight) < size) tell(`${e.offsetWidth}px, under ${size}`, e.parentElement);
  };
  for (const e of shown("#heroes .cramped")) if (/^\S{1,11}$/.test(e.textContent)) tell("is split in mid-word", e);
  least("button", 44);
  least(".raised #moves .picture", 44);
  least("#table:not(.mapped) #heroes .niche > .portrait", 76);
  least(".mapped #heroes .niche > .portrait", 32);
  least(".room .subject > *", 40);
  least(".room .figure", 28);
  least("#monsters .niche > .portrait", 48);
  least("#cue .mover", 60);
  least("#moves button > :is(.icon, .picture)", 28);
  for (const e of shown("body :is(span, b, small, p, h1)")) {
    const hasText = [...e.childNodes].some((node) => node.data?.trim());
    const size = hasText && parseFloat(getComputedStyle(e).fontSize);
    if (hasText && size < 12) tell(`${size}px text`, e);
  }

  if (turn && shown("#tray").length) {
    const drawn = (selector) => shown(selector)[0]?.querySelector("use").getAttribute("href");
    for (const place of ["#cue .mover", ...(shown(".raised").length ? [] : [".piece[aria-current]"])])
      if (drawn(place) !== (document.getElementById(`hero-${turn}`) ? `#hero-${turn}` : "#hero-other")) faults.push(`${place} is not the ${turn}`);
  }

  // What is left of a button without its words and colours.
  const looks = new Set();
  for (const e of shown("#tray button, #sheet > .fitted > button")) {
    const parts = [...e.querySelectorAll(":is(use, b):not(.chips *)")];
    const look = parts.map((part) => part.getAttribute("href") ?? part.textContent).join();
    if (!look || looks.has(look)) tell("has no picture of its own", e);
    looks.add(look);
  }
  return faults;
};
