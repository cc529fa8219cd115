// Starts the page. Until it has, index.html shows the theme's word for "Reconnecting".
//
// The page draws what the host sends, and sends what the player taps. It judges nothing, and all
// its words are the host's. Text goes in only as text, so no name can become markup.

const MILLISECONDS_TO_RETRY = 2000;

async function start() {
  try {
    const response = await fetch("look", { signal: AbortSignal.timeout?.(10_000) });
    const look = await response.json();
    (await import("./app.js")).run(look);
  } catch (error) {
    console.warn(error);
    // A module that failed to load is not fetched again, but for a new page. The reload waits for
    // the host to answer, since the browser's own error page would not try again.
    setTimeout(() => fetch(".").then((it) => (it.ok ? location.reload() : start()), start), MILLISECONDS_TO_RETRY);
  }
}

if (!window.isTooOld) start();
