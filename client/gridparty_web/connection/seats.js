/** The seats that this browser holds, so that a reload or another tab can take them back. */

import { recall, remember } from "../kit/preferences.js";

export const PROTOCOL = 2;
const MOST = 12;

/**
 * `tab` is the page that has it now, and `acts` are that page's unanswered moves.
 * @typedef {{code: string, token: string, hello: Wire.Join, solo: boolean, tab: number,
 *   acts: Wire.Act[], date: number, game?: string, variant?: Wire.Room["variant"],
 *   settings?: object, finished?: boolean, board?: import("./replica.js").BoardView}} Seat
 */

/** Newest first. @returns {Seat[]} */
export const savedSeats = () => recall("seats", []);

/** @param {string} code */
export const savedSeat = (code) => savedSeats().find((seat) => seat.code === code);

/** @param {string} code @param {Seat | null} seat Null forgets it. */
export function saveSeat(code, seat) {
  const others = savedSeats().filter((other) => other.code !== code);
  remember("seats", [...(seat ? [seat] : []), ...others].slice(0, MOST));
}
