// The page's connection to Raven. A browser allows a host only six connections, so one tab holds
// the stream of events and passes each on to the others.

const RETRY = 1000; // milliseconds, as are the rest
const SILENCE = 7000; // Raven sends its status every two seconds
const tabs = new BroadcastChannel("raven");

let deliver = () => {};
let release = null; // gives up the stream, if this tab holds it
let claim = null; // this tab's latest request for the stream

/** Holds the stream until `release` is called. */
function follow() {
  release?.();
  let events, timer;
  const share = (kind, data) => {
    tabs.postMessage({ kind, data });
    deliver(kind, data);
  };
  const after = (delay, act) => {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  };
  // The browser's own retrying stops for good at an error status, and never notices a hang.
  const drop = () => {
    events.close();
    share("away");
    after(RETRY, open);
  };
  function open() {
    events = new EventSource("events");
    events.onerror = drop;
    after(SILENCE, drop);
    for (const kind of ["display", "status"]) {
      events.addEventListener(kind, (event) => {
        after(SILENCE, drop);
        share(kind, JSON.parse(event.data));
      });
    }
  }
  open();
  return new Promise((resolve) => {
    release = () => {
      clearTimeout(timer);
      events.close();
      release = null;
      resolve();
    };
  });
}

/** Asks for the stream. Whenever another tab takes it away, this one waits for it again. */
function request(options) {
  const mine = (claim = new AbortController());
  navigator.locks.request("events", options ?? { signal: mine.signal }, follow).catch(() => {
    if (claim !== mine) return;
    release?.();
    request();
  });
}

/** A new stream starts with the present display. A hidden tab's timers are slow, so it gives way. */
export function takeOver() {
  claim?.abort();
  release?.();
  request({ steal: true });
}

export function connect(listener) {
  deliver = listener;
  tabs.onmessage = ({ data: message }) => deliver(message.kind, message.data);
  document.addEventListener("visibilitychange", () => document.hidden || takeOver());
  takeOver();
}

export function send(tap) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(tap) };
  fetch("tap", { ...request, signal: AbortSignal.timeout(SILENCE) }).catch(() => deliver("away"));
  if (tap.ticket) deliver("sent");
}
