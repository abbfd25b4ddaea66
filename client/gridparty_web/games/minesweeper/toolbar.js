/** What stands under the board: its buttons, and a line that says what a player can do now. */

import { tr, trn } from "../../kit/i18n.js";

const SPADE = "M17 3l4 4M19 5l-9 9M8 10l6 6-3 3q-4 3-8 2-1-4 2-8z";
const WHOLE = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";
const LENS = "M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6M10 7v6";

/** @param {import("./overlays.js").Host} view @param {number} smallest Smaller cells can be zoomed in on. */
export function tools(view, smallest) {
  const { camera, flagging } = view;
  /** @type {import("../base.js").Tool[]} */
  const shown = [];
  /** @param {string} label @param {import("../../kit/icons.js").Icon} icon @param {() => unknown} change @param {boolean} [active] */
  const add = (label, icon, change, active) => {
    const run = () => {
      change();
      view.redraw();
      view.context.refresh();
    };
    shown.push({ label, icon, run, active });
  };
  if (view.role === "play" && view.style !== "flags" && !view.over) {
    const flip = () => Object.assign(view, { flagging: !flagging });
    add(flagging ? tr("Flag") : tr("Dig"), flagging ? "flag" : SPADE, flip, flagging);
  }
  if (camera.overflows) add(tr("Whole board"), WHOLE, () => camera.fit());
  else if (view.width && camera.cell < smallest) {
    add(tr("Zoom in"), LENS, () => camera.closeIn(camera.middleOf(view.cursor)));
  }
  return shown;
}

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
    ? trn(
        "One safe move by your team brings you back sooner",
        "{n} safe moves by your team bring you back sooner",
        rescue,
      )
    : trn(
        "One safe move brings {name} back sooner",
        "{n} safe moves bring {name} back sooner",
        rescue,
        {
          name: context.nameOf(seat),
        },
      );
}
