// The browser's storage, which may be blocked or full. Where it is blocked, even naming it throws.

/** @typedef {"sessionStorage" | "localStorage"} Area */

/** @param {Area} area @param {string} key */
export function read(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** Whether it was stored. Null removes it. @param {Area} area @param {string} key @param {string | null} text */
export function write(area, key, text) {
  try {
    if (text === null) window[area].removeItem(key);
    else window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** The keys of what outlasts a visit. */
export function lastingKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
