// The token comes in a link's fragment and goes out in a header. It is never a cookie.

/** @param {string} url */
export const tokenIn = (url) => new URLSearchParams(new URL(url).hash.slice(1)).get("token");

/** This tab's own token comes first, so that a GM can try the table link and stay the GM. */
export function token() {
  const ofThisTab = tokenIn(location.href) ?? sessionStorage.getItem("token");
  return ofThisTab ?? localStorage.getItem("gm") ?? localStorage.getItem("table") ?? "";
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

/** @param {string} revoked */
export function forgetToken(revoked) {
  for (const store of [sessionStorage, localStorage]) {
    for (const key of Object.keys(store)) if (store.getItem(key) === revoked) store.removeItem(key);
  }
}
