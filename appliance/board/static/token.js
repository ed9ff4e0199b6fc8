// The token comes in a link's fragment and goes out in a header. It is never a cookie, so the
// browser cannot lend it to another site.

export function tokenIn(url) {
  return new URLSearchParams(new URL(url).hash.slice(1)).get("token");
}

/** This tab's own token comes first, so that a GM can try the table link and stay the GM. */
export function token() {
  return (
    tokenIn(location.href) ??
    sessionStorage.getItem("token") ??
    localStorage.getItem("gm") ??
    localStorage.getItem("table")
  );
}

export function use(fresh) {
  sessionStorage.setItem("token", fresh);
}

/** Keep the token in use for later visits. */
export function remember(seat) {
  localStorage.setItem(seat, token());
}

export function forget(revoked) {
  for (const store of [sessionStorage, localStorage]) {
    for (const key of Object.keys(store)) if (store.getItem(key) === revoked) store.removeItem(key);
  }
}
