/** The frame of a page that is not a room. */

import { div, h } from "./dom.js";
import { Refusal } from "./http.js";
import { tr } from "./i18n.js";
import { button, iconButton } from "./widgets.js";

/**
 * Fill `root` with a heading and a way home, over `children`.
 * @param {HTMLElement} root @param {string} title @param {import("./dom.js").Children} children
 */
export function showPage(root, title, ...children) {
  document.title = `${title} · gridparty`;
  const heading = div("row", iconButton("back", tr("Home"), "/"), h("h1", {}, title));
  root.replaceChildren(div("page stack", heading, children));
}

/** @param {unknown} error */
export const explain = (error) =>
  error instanceof Refusal ? error.message : tr("This page could not be loaded.");

/** @param {HTMLElement} root @param {unknown} error */
export function showFailure(root, error) {
  const retry = button(tr("Try again"), () => location.reload(), { class: "primary" });
  showPage(root, "gridparty", div("panel stack", h("p", { role: "alert" }, explain(error)), retry));
}
