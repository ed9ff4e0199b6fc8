// The token comes in a link's fragment and goes out in a header. It is never a cookie.

/** Tokens are kept for later visits under these names, the preferred first. */
const KEPT = ["gm", "player", "guest", "table"];

/** @param {string} url */
export const tokenIn = (url) => new URLSearchParams(new URL(url).hash.slice(1)).get("token");

/** This tab's own token comes first, so that a GM can try the table link and stay the GM. */
export function token() {
  const ofThisTab = tokenIn(location.href) ?? sessionStorage.getItem("token");
  return ofThisTab ?? KEPT.map((name) => localStorage.getItem(name)).find(Boolean) ?? "";
}

/** @param {string} url */
export const useTokenIn = (url) => sessionStorage.setItem("token", tokenIn(url) ?? "");

/** @type {Promise<unknown>} It settles once this tab knows the new token that it asked for. */
export let renewal = Promise.resolve();

/** The old token is refused before the new one arrives. @param {Promise<{ url: string }>} link */
export function renewGmToken(link) {
  const renewed = link.then(({ url }) => {
    useTokenIn(url);
    rememberToken("gm");
  });
  renewal = renewed.catch(() => {});
  return renewed;
}

/** Keeps the token in use for later visits. @param {string} seat */
export const rememberToken = (seat) => localStorage.setItem(seat, token());

/** Starts the page afresh with a player's own token. @param {string} own */
export function switchToToken(own) {
  localStorage.setItem("player", own);
  sessionStorage.setItem("token", own);
  location.reload();
}

/** Scanning the players' code again leads back to the phone's character. Says whether it does. */
export function returnToClaim() {
  const own = localStorage.getItem("player");
  if (own) switchToToken(own);
  return own !== null;
}

/** A phone whose claim was undone still has the players' code. @param {string} refused */
export function returnToPlayersCode(refused) {
  const code = localStorage.getItem("guest");
  if (refused !== localStorage.getItem("player") || !code) return false;
  forgetToken(refused);
  sessionStorage.setItem("token", code);
  location.reload();
  return true;
}

/** @param {string} revoked */
export function forgetToken(revoked) {
  for (const store of [sessionStorage, localStorage]) {
    for (const key of Object.keys(store)) if (store.getItem(key) === revoked) store.removeItem(key);
  }
}
