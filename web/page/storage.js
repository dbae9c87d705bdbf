// Keeps JSON values on the device under random keys, and forgets those longest unused. Where
// storage is full or blocked, a value lasts until the page is closed.

const PREFIX = "douse-kept-";
/** Holds the keys, the last used first. */
const INDEX = "douse-kept";
const MOST_KEPT = 60;
/** In the tab's own storage. */
const FORMER = "douse-former-address";

/** @type {Map<string, unknown>} */
const inMemory = new Map();

export const newKey = () => Math.random().toString(36).slice(2);

/** @returns {string[]} */
export function recentKeys() {
  return stored(INDEX) ?? [];
}

/** @param {string | undefined} key */
export function recall(key) {
  return key === undefined ? undefined : (inMemory.get(key) ?? stored(PREFIX + key));
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {string[]} [needed] the keys of values that this one refers to
 * @returns {boolean} whether it will outlast the page
 */
export function keep(key, value, needed = []) {
  inMemory.set(key, value);
  const keys = [...new Set([key, ...needed, ...recentKeys()])];
  const json = JSON.stringify(value);
  for (let count = Math.min(keys.length, MOST_KEPT); count > needed.length; count >>= 1) {
    try {
      for (const old of keys.splice(count)) localStorage.removeItem(PREFIX + old);
      localStorage.setItem(INDEX, JSON.stringify(keys));
      localStorage.setItem(PREFIX + key, json);
      return true;
    } catch {
      // Browsers allow about five million characters, so no room can be made for more.
      if (json.length > 4e6) break;
    }
  }
  return false;
}

/**
 * Call this before the address changes. If the tab is being reloaded just then, Chromium loads the
 * former address and drops the key from its entry in the history.
 * @param {string} key
 */
export function leaveAddress(key) {
  try {
    sessionStorage.setItem(FORMER, JSON.stringify({ key, address: location.href }));
  } catch {
    // With storage blocked, the key would lead to nothing anyway.
  }
}

/** @returns {string | undefined} the key that such a reload dropped */
export function droppedKey() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const former = stored(FORMER, "sessionStorage");
  return load?.type === "reload" && former?.address === location.href ? former.key : undefined;
}

/**
 * @param {string} name
 * @param {"localStorage" | "sessionStorage"} [storage]
 */
function stored(name, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
