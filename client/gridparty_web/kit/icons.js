/** Icons, as strokes on a grid of 24. */

import { svg } from "./dom.js";

const SPEAKER = "M3 9h4l5-4v14l-5-4H3z";
const PATHS = {
  back: "M11 5l-7 7 7 7M4 12h16",
  bot: "M4 8h16v12H4zM12 8V3M9 13v2M15 13v2",
  calendar: "M4 6h16v15H4zM4 11h16M8 3v4M16 3v4",
  chat: "M3 5h18v12H11l-5 4v-4H3z",
  check: "M4 13l6 5L20 6",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v12H9zM5 15H4V3h11v2",
  crown: "M5 19L3 7l5 5 4-7 4 7 5-5-2 12z",
  eye: "M2 12q10-13 20 0-10 13-20 0M12 10a2 2 0 1 0 .01 0",
  flag: "M6 21V4l13 5-13 5",
  help: "M7.5 7.5a4.5 4.5 0 1 1 6.5 4.5q-2 1-2 3M12 20v.1",
  hint: "M9 17l-1-3.5a6 6 0 1 1 8 0L15 17zM10 21h4",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  menu: "M4 6h16M4 12h16M4 18h16",
  minus: "M6 12h12",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  muted: `${SPEAKER}M16 9l6 6M22 9l-6 6`,
  next: "M9 5l7 7-7 7",
  options: "M3 6h18M3 12h18M3 18h18M8 4v4M16 10v4M10 16v4",
  pause: "M7 5h2v14H7zM15 5h2v14h-2z",
  people: "M9 4a4 4 0 1 0 .01 0M2 20a7 7 0 0 1 14 0M17 4a4 4 0 0 1 0 8M19 15q3 2 3 5",
  play: "M7 5l12 7-12 7z",
  plus: "M6 12h12M12 6v12",
  previous: "M15 5l-7 7 7 7",
  restart: "M19.5 15a8 8 0 1 1-1-7.5M19.5 3v5.5H14",
  save: "M12 3v12M7 10l5 5 5-5M4 16v4h16v-4",
  screen: "M3 4h18v12H3zM8 20h8M12 16v4",
  sound: `${SPEAKER}M16 9q2 3 0 6M19 6q5 6 0 12`,
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM12 15v5M8 20h8M7 6H3l1 4 3 1M17 6h4l-1 4-3 1",
};

/** @typedef {keyof typeof PATHS | `M${string}`} Icon A name, or a path of one's own. */

/** @param {Icon} name @param {string} [label] For an icon that says something by itself. */
export function icon(name, label) {
  const d = /** @type {Record<string, string>} */ (PATHS)[name] ?? name;
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", ...meaning }, svg("path", { d }));
}
