// Keeps the page's event stream open. It uses fetch, as EventSource cannot send the token's header.

import { Refused, request, sleep, TIMEOUT_MS } from "./api.js";
import { colourDice } from "./figures.js";
import { createParser } from "./libraries.js";
import { renewal, token } from "./token.js";

const RECONNECT_MS = 1000;

/**
 * Calls `onState` at each connection and change. Returns the token once the tray refuses it.
 * @type {(onState: (state: Api.State) => void, onLost: () => void) => Promise<string>}
 */
export async function followState(onState, onLost) {
  /** @param {Api.State} state */
  function show(state) {
    colourDice(state);
    onState(state);
  }

  let connection = new AbortController();
  // A phone that wakes, or finds its Wi-Fi again, holds a dead socket that looks alive.
  const hangUp = () => connection.abort();
  document.addEventListener("visibilitychange", () => document.hidden || hangUp());
  document.addEventListener("resume", hangUp);
  addEventListener("online", hangUp);
  for (; ; connection = new AbortController()) {
    const tried = token();
    const parser = createParser({
      // In a microtask, a fault in drawing is logged and does not end the stream.
      onEvent: ({ event, data }) =>
        event === "state" && queueMicrotask(() => show(JSON.parse(data))),
    });
    let silence = setTimeout(hangUp, TIMEOUT_MS);
    /** @param {string} text */
    const write = (text) => {
      clearTimeout(silence);
      silence = setTimeout(hangUp, TIMEOUT_MS);
      parser.feed(text);
    };
    try {
      const { body } = await request("events?state=true", { signal: connection.signal });
      await body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }));
    } catch (error) {
      if (error instanceof Refused && error.cause === 401) {
        await renewal;
        if (tried === token()) return tried;
      }
    } finally {
      clearTimeout(silence);
    }
    onLost();
    if (!connection.signal.aborted) await sleep(RECONNECT_MS);
  }
}
