// Reads server-sent events with fetch, since EventSource cannot send a token.

import { send } from "./api.js";

// Keep-alives come well within this, so a longer silence is a connection that died without saying so.
const SILENCE = 45_000;

/** Calls `onView` with each view. Returns when the server ends the stream; throws when it breaks or `signal` aborts. */
export async function readStream(path, signal, onView) {
  signal.throwIfAborted();
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener("abort", hangUp);
  addEventListener("offline", hangUp);
  let watchdog = setTimeout(hangUp, SILENCE);
  try {
    const response = await send(path, { signal: connection.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE);
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop();
      for (const line of lines) {
        if (line.startsWith("data:") && !connection.signal.aborted) onView(JSON.parse(line.slice("data:".length)));
      }
    }
  } finally {
    clearTimeout(watchdog);
    signal.removeEventListener("abort", hangUp);
    removeEventListener("offline", hangUp);
    hangUp();
  }
}
