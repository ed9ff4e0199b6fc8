// One event stream for the page. EventSource cannot send a header, so this reads it with fetch.

import { pause, request } from "./api.js";
import { token } from "./token.js";

const SILENCE_MS = 4000; // The tray speaks every 1.5 s.
const RECONNECT_MS = 1000;

/**
 * Calls `on.state(data)`, `on.roll(data)` and so on, and `on.lost()` between
 * connections. Each connection starts with the whole state. Ends with the token, once it is refused.
 */
export async function follow(on) {
  let connection;
  // A phone that wakes, or finds its Wi-Fi again, holds a dead socket that looks alive.
  const reconnect = () => connection.abort();
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
  document.addEventListener("resume", reconnect);
  addEventListener("online", reconnect);
  for (;;) {
    connection = new AbortController();
    const tried = token();
    try {
      await read(connection, on);
    } catch (error) {
      if (error.status === 401 && tried === token()) return tried;
    }
    on.lost?.();
    if (!connection.signal.aborted) await pause(RECONNECT_MS);
  }
}

async function read(connection, on) {
  const watch = () => setTimeout(() => connection.abort(), SILENCE_MS);
  let silence = watch();
  try {
    const response = await request("events?state=true", { signal: connection.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(silence);
      silence = watch();
      const blocks = (rest + part.value).split("\n\n");
      rest = blocks.pop();
      for (const block of blocks) dispatch(block, on);
    }
  } finally {
    clearTimeout(silence);
  }
}

function dispatch(block, on) {
  const [, name, data] = block.match(/^event: (\w+)\ndata: ([^\n]*)/) ?? [];
  try {
    on[name]?.(JSON.parse(data));
  } catch (error) {
    console.error(error); // A fault in drawing is no reason to hang up.
  }
}
