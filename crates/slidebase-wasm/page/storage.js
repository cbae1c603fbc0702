// What outlasts a reload. A browser may refuse to keep anything, and the page then works without it.

/** @typedef {"localStorage" | "sessionStorage"} Area For every tab and visit, or for this tab alone. */

/** @type {(area: Area, name: string) => any} */
export function recall(area, name) {
  try {
    return JSON.parse(window[area].getItem(`slidebase ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(area: Area, name: string, value: unknown) => void} */
export function keep(area, name, value) {
  try {
    window[area].setItem(`slidebase ${name}`, JSON.stringify(value));
  } catch {
    // Storage is off or full.
  }
}
