/** The line under the board that says what a player can do now. */

import { tr, trn } from "../../kit/i18n.js";

/** @param {import("../base.js").ViewContext} context @param {Record<string, any>} status @param {boolean} playing */
export function caption(context, status, playing) {
  /** @type {{seat: number, out: boolean, rescue: number}[]} */
  const all = status.players ?? [];
  const players = all.filter(({ seat }) => context.players.has(seat));
  const fallen = players.filter(({ out }) => out);
  const own = fallen.find(({ seat }) => seat === context.seat);
  if (status.turn != null) {
    if (status.turn === context.seat) return tr("Your turn: find a mine");
    return tr("{name} is looking for a mine", { name: context.nameOf(status.turn) });
  }
  if (!playing) return "";
  if (context.variant === "versus") {
    return own ? tr("Frozen: that was a mistake") : tr("Flag mines to claim them");
  }
  if (status.start != null) return tr("Start at the marked cell.");
  if (!fallen.length) return "";
  if (players.length === 1) return tr("Out of lives: back in a moment");
  const { seat, rescue } = own ?? fallen[0];
  return own
    ? trn("One safe move by your team brings you back", "{n} safe moves by your team bring you back", rescue)
    : trn("One safe move brings {name} back", "{n} safe moves bring {name} back", rescue, { name: context.nameOf(seat) });
}
