/** What this browser remembers of this server. Several tabs may share it. */

const KEY = "gridparty";
const VERSION = 1;

/** @returns {Record<string, any>} */
function stored() {
  try {
    return { ...JSON.parse(localStorage[KEY]) };
  } catch {
    return {}; // Nothing yet, damaged, or storage is forbidden.
  }
}

/** Values that storage would not take. They last as long as the page. @type {Record<string, any>} */
const unsaved = {};
let known = stored();
addEventListener("storage", () => {
  known = stored();
});

/** @template T @param {string} key @param {T} fallback @returns {T} */
export const recall = (key, fallback) => unsaved[key] ?? known[key] ?? fallback;

/** Keep a value. Null forgets it. @param {string} key @param {unknown} value */
export function remember(key, value) {
  known = { version: VERSION, ...stored(), [key]: value ?? undefined };
  try {
    localStorage[KEY] = JSON.stringify(known);
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}
