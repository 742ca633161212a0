// The box's own screen: it turns the page, and gives a sign of life while the page shows a display.

const EVERY = 1000; // milliseconds
const frame = document.querySelector("iframe");

async function beat() {
  if (!frame.contentDocument?.body?.dataset.ticket) return;
  const response = await fetch("beat", { method: "POST", signal: AbortSignal.timeout(10 * EVERY) });
  const { turn } = await response.json();
  frame.style.rotate = turn ? `${turn}deg` : "";
  frame.classList.toggle("sideways", turn % 180 !== 0);
}

function keepBeating() {
  // The page itself says when Raven is away.
  beat().catch(() => {}).then(() => setTimeout(keepBeating, EVERY));
}

keepBeating();
