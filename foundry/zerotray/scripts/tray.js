// Sends one request for dice to the tray, and waits for its answer.

const WAIT_SECONDS = 5; // A tray that has lost power is noticed after one wait and the slack.
const QUEUE_SECONDS = 1; // A wait does not end when the queue moves, so it is kept short.
const SLACK_MS = 4000;
const RETRY_MS = 1500;
const WITHDRAW_TRIES = 200; // These outlast a restart of the tray, which keeps its requests.
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Asking again would not help. The message is for the player. */
export class TrayError extends Error {}

class Unreachable extends Error {}

/**
 * Returns the tray's answer, however long it takes. An abort withdraws the request.
 * @param {WantedDice} wanted
 * @param {AbortSignal} signal
 * @param {(ahead: number | "away") => void} report It is told how many requests come first.
 * @returns {Promise<TrayAnswer>}
 */
export async function askTray(wanted, signal, report) {
  const send = connect();
  // Foundry on plain HTTP has no `crypto.randomUUID`.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @returns {Promise<string>} */
  const post = async () => (await send("POST", "", { key, body: wanted })).id;
  /** @type {string | undefined} */
  let id;
  let wait = 0;
  const onLeaving = () => id && send("DELETE", `/${id}`).catch(() => {});
  addEventListener("pagehide", onLeaving);
  try {
    while (!signal.aborted) {
      try {
        id ??= await post();
        const answer = await send("GET", `/${id}?wait=${wait}`, { signal });
        if (answer.state === "done") return answer;
        if (answer.state === "cancelled") throw new TrayError("It was cancelled at the tray.");
        report(answer.ahead ?? 0);
        wait = answer.ahead ? QUEUE_SECONDS : WAIT_SECONDS;
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        if (signal.aborted) break;
        report("away");
        wait = 0;
        await sleep(RETRY_MS);
      }
    }
    // The tray may have a request whose id never got here. The same key finds it.
    withdraw(send, id ?? (await post()));
    throw signal.reason;
  } finally {
    removeEventListener("pagehide", onLeaving);
  }
}

/** @param {ReturnType<typeof connect>} send @param {string} id */
async function withdraw(send, id) {
  for (let tries = 0; tries < WITHDRAW_TRIES; tries++) {
    try {
      return await send("DELETE", `/${id}`);
    } catch (error) {
      if (!(error instanceof Unreachable)) return;
      await sleep(RETRY_MS);
    }
  }
}

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function connect() {
  const token = game.settings.get("zerotray", "token").trim();
  const address = game.settings.get("zerotray", "address").trim();
  if (!address || !token) {
    throw new TrayError("The GM has yet to enter the tray's address and token in the settings.");
  }
  if (!/^[\w-]+$/.test(token)) throw new TrayError("The bridge token in the settings is no token.");
  const tray = parseAddress(address);
  // An HTTPS page reaches plain HTTP only if Chrome is told that the address is a local one.
  const isMixed = location.protocol === "https:" && tray.protocol === "http:";
  const space = isMixed && !LOOPBACK.test(tray.hostname) ? { targetAddressSpace: "local" } : {};

  /**
   * @param {string} method
   * @param {string} path
   * @param {{key?: string, body?: WantedDice, signal?: AbortSignal}} [more]
   */
  return async (method, path, { key, body, signal } = {}) => {
    const timeout = AbortSignal.timeout(SLACK_MS + (method === "GET" ? WAIT_SECONDS * 1000 : 0));
    let response;
    let answer;
    try {
      response = await fetch(`${tray.origin}/api/v1/dice-requests${path}`, {
        method,
        headers: {
          Authorization: `Bearer ${token}`,
          ...(key && { "Idempotency-Key": key, "Content-Type": "application/json" }),
        },
        body: body && JSON.stringify(body),
        keepalive: method === "DELETE",
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
        ...space,
      });
      answer = await response.json();
    } catch {
      throw new Unreachable();
    }
    if (response.ok) return answer;
    if (response.status >= 500) throw new Unreachable();
    if (response.status === 401 || response.status === 403) {
      throw new TrayError("The tray refused the token. The settings need its bridge token.");
    }
    throw new TrayError(`The tray says: ${answer.error}`);
  };
}

/** @param {string} address */
function parseAddress(address) {
  try {
    return new URL(/^https?:\/\//i.test(address) ? address : `http://${address}`);
  } catch {
    throw new TrayError(`The tray's address in the settings, “${address}”, is no address.`);
  }
}
