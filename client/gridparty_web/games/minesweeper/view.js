/** Minesweeper in the browser. */

import { loadStyle } from "../../kit/dom.js";
import { N_, tr, trn } from "../../kit/i18n.js";
import { recall } from "../../kit/preferences.js";
import { View } from "../base.js";
import { Camera, RIM } from "./camera.js";
import { caption } from "./captions.js";
import { COVERED, EXPLODED, FLAG } from "./cells.js";
import { Controls } from "./controls.js";
import { drawOverlays } from "./overlays.js";
import { Picture } from "./picture.js";
import { Moves } from "./prediction.js";
import { Reader } from "./reader.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("../base.js").BoardView} BoardView */
/** @typedef {import("./effects.js").Effects} Effects */

await loadStyle(new URL("view.css", import.meta.url));

const SPADE = "M17 3l4 4M19 5l-9 9M8 10l6 6-3 3q-4 3-8 2-1-4 2-8z";
const [SHRINK, ENLARGE] = ["M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", "M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6M10 7v6"];
/** A board whose cells would be smaller starts zoomed in. */
const SMALLEST_START = matchMedia("(pointer: coarse)").matches ? 27 : 14;
const MAP_MS = 900;

export default class extends View {
  /** @type {import("../base.js").Option[]} */
  static options = [
    { key: "questionMarks", label: N_("Question marks"), fallback: false },
    {
      key: "cellSize",
      label: N_("Cell size"),
      fallback: 0,
      options: [[0, N_("Fit")], [24, N_("Small")], [34, N_("Medium")], [46, N_("Large")]],
    },
  ];

  /** @param {BoardView} board @param {number | null} seat @param {[number, number][]} cells */
  static follow({ status }, seat, cells) {
    status.owners ??= {};
    for (const [index, value] of cells) {
      if (value === FLAG || value === EXPLODED) status.owners[index] = seat;
      else delete status.owners[index];
    }
  }

  camera = new Camera(this.board.width, this.board.height, this.role === "miniature" ? 0 : RIM);
  /** The cell that keys and screen readers act on. */
  cursor = this.#home();
  /** Whether a tap flags and a long press digs. */
  flagging = false;
  /** @type {Moves} */
  moves = new Moves(this);
  /** @type {Picture} */
  picture = new Picture(this);
  /** @type {Controls} */
  controls = new Controls(this);
  /** @type {Reader | null} */
  reader = null;
  /** @type {Effects | null} */
  #effects = null;
  /** The cell of the last ping or hint. @type {number | null} */
  #called = null;
  #pannedAt = -MAP_MS;
  #placed = false;
  #overflowed = false;

  /** @param {ConstructorParameters<typeof View>} given */
  constructor(...given) {
    super(...given);
    if (this.role !== "play") return;
    // A screen reader clicks a cell with no finger or button before it.
    this.reader = new Reader(this, (index, { timeStamp }) => {
      if (timeStamp - this.controls.liftedAt > 400) this.tap(index);
    });
    this.element.append(this.reader.grid);
    this.reader.follow();
    this.reader.grid.onfocus = () => {
      this.controls.keyed = this.#placed && Boolean(this.reader?.grid.matches(":focus-visible"));
      this.redraw();
    };
  }

  /** The rules of a versus round. @returns {string | null} */
  get style() {
    return this.context.variant === "versus" ? this.context.settings.style : null;
  }

  get shared() {
    const { players, variant } = this.context;
    if (variant !== "race") return players.size > 1;
    return [...players.values()].filter(({ board }) => board === this.number).length > 1;
  }

  /** @returns {boolean} */
  get isOut() {
    const { players = [] } = this.board.status;
    return players.some((/** @type {any} */ { seat, out }) => out && seat === this.context.seat);
  }

  /** Someone who is out, or waits for their turn, can still look around and point. */
  get canMove() {
    const { seat } = this.context;
    return this.canAct && !this.isOut && (this.board.status.turn ?? seat) === seat;
  }

  get atStake() {
    const moves = this.board.version;
    return !this.over && moves > 1 && (moves >= 20 || this.context.clock() > 20_000);
  }

  /** Where play begins: the player's own cell, an empty one, or else the middle. @returns {number} */
  #home() {
    const { cells, status, width, height } = this.board;
    const empty = [...cells.keys()].filter((index) => cells[index] === 0);
    const own = status.homes?.[this.context.seat ?? -1] ?? status.start;
    return own ?? empty[empty.length >> 1] ?? (height >> 1) * width + (width >> 1);
  }

  /** Effects are fetched when first needed: a first move does not wait for them. @param {(effects: Effects) => unknown} use */
  async #show(use) {
    if (this.role === "miniature") return;
    if (!this.#effects) {
      const { Effects } = await import("./effects.js");
      this.#effects ??= new Effects(this);
    }
    use(this.#effects);
    this.redraw();
  }

  // What the player does.

  /** @param {number} index @param {number} smallest A tap on smaller cells zooms in. */
  tap(index, smallest = 0) {
    this.cursor = index;
    if (this.camera.cell < smallest) this.camera.closeIn(this.camera.middleOf(index));
    else if (this.#flags(index, this.flagging)) this.moves.mark(index);
    else this.moves.open(index);
    this.redraw();
  }

  /** @param {number} index */
  hold(index) {
    this.cursor = index;
    if (this.moves.value(index) < COVERED && this.#hasTeammates) this.look(index);
    else if (this.#flags(index, !this.flagging || this.moves.value(index) === FLAG)) this.moves.mark(index);
    else this.moves.open(index);
    if (this.canMove && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  }

  /** A number chords, and a first move digs, whatever the switch says. @param {number} index @param {boolean} wanted */
  #flags(index, wanted) {
    return wanted && this.moves.value(index) >= COVERED && this.board.status.start == null;
  }

  /** @param {number} index */
  choose(index) {
    this.cursor = index;
    this.camera.bringIntoView(index);
    this.point(this.camera.middleOf(index));
    this.reader?.grid.focus({ preventScroll: true });
  }

  get #hasTeammates() {
    return this.canAct && this.shared && !this.style;
  }

  /** @param {Point | null} spot */
  point(spot) {
    const [x = null, y = null] = spot?.map((cells) => Math.round(100 * cells) / 100) ?? [];
    if (this.#hasTeammates) this.context.point(x, y);
  }

  /** @param {number} index */
  look(index) {
    const [x, y] = this.camera.middleOf(index);
    if (!this.#hasTeammates) return;
    this.context.point(x, y, true);
    this.#ping([x, y], this.context.seat);
  }

  panned() {
    this.#pannedAt = performance.now();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const called = event.code === "KeyG" ? this.#called : null;
    if (called !== null) this.#goTo(called);
    this.redraw();
    return called !== null || this.controls.key(event);
  }

  /** @param {number} index */
  #goTo(index) {
    if (this.camera.cell < 14) this.camera.closeIn(this.camera.middleOf(index));
    this.camera.bringIntoView(index);
    this.cursor = index;
  }

  tools() {
    const { camera, flagging } = this;
    /** @type {import("../base.js").Tool[]} */
    const tools = [];
    /** @param {() => unknown} change */
    const run = (change) => () => {
      change();
      this.redraw();
      this.context.refresh();
    };
    if (this.role === "play" && this.style !== "flags" && !this.over) {
      const [label, icon] = flagging ? [tr("Flag"), /** @type {const} */ ("flag")] : [tr("Dig"), SPADE];
      tools.push({ label, icon, active: flagging, run: run(() => Object.assign(this, { flagging: !flagging })) });
    }
    if (camera.overflows) {
      tools.push({ label: tr("Whole board"), icon: SHRINK, run: run(() => camera.fit()) });
    } else if (this.#placed && camera.cell < SMALLEST_START) {
      const closeIn = () => camera.closeIn(camera.middleOf(this.cursor));
      tools.push({ label: tr("Zoom in"), icon: ENLARGE, run: run(closeIn) });
    }
    return tools;
  }

  caption() {
    return this.over ? "" : caption(this.context, this.board.status, this.canAct);
  }

  // What the server says.

  /** @param {BoardView} board */
  onSnapshot(board) {
    super.onSnapshot(board);
    this.picture.reset();
    this.reader?.relabel();
    if (this.#effects) this.#effects.advice = this.#effects.lastChoice = null;
    if (this.over) this.camera.fit();
  }

  /** @param {Wire.Diff} diff */
  onDiff(diff) {
    const { cells, seat, status } = diff;
    const own = seat === this.context.seat;
    const [index, value] = cells[0] ?? [];
    const wrong = this.style === "claim" && diff.action?.kind === "mark" && value !== FLAG;
    this.picture.changed(cells);
    this.reader?.relabel(cells.map(([at]) => at));
    this.#show((effects) => effects.onDiff(diff));
    if (value === EXPLODED || wrong) this.sound("explosion");
    else if (value < COVERED) this.sound("reveal");
    else if (value === FLAG && (!own || this.style === "flags")) this.sound("flag");
    if (value === FLAG && !own) this.moves.guard(index);
    if (status.turn === this.context.seat && this.canAct) this.sound("look");
    if (!this.reader || !cells.length || !(own || this.style === "flags")) return;
    const one = cells.length === 1 || value === EXPLODED;
    const opened = trn("One cell opened", "{n} cells opened", cells.length);
    this.context.announce(one ? this.reader.label(index) : opened);
  }

  /** @param {number} n */
  onAnswer(n) {
    this.moves.settle(n);
  }

  /** @param {Wire.Cursor} cursor */
  onCursor({ seat, x, y, look }) {
    const { width, height } = this.board;
    /** @type {Point | null} */
    const spot = x !== null && y !== null && x >= 0 && y >= 0 && x < width && y < height ? [x, y] : null;
    this.#show((effects) => effects.cursors.move(seat, spot));
    if (look && spot) this.#ping(spot, seat);
  }

  /** @param {Point} spot @param {number | null} seat */
  #ping(spot, seat) {
    const label = tr("{name}: look here", { name: this.context.nameOf(seat) });
    this.#called = Math.floor(spot[1]) * this.board.width + Math.floor(spot[0]);
    this.#show((effects) => effects.callout(spot, label, seat, true));
    this.sound("look");
  }

  /** @param {Wire.Hint} hint */
  onHint({ advice, seat }) {
    const { action } = advice;
    const index = action ? Number(action.y) * this.board.width + Number(action.x) : null;
    if (index !== null && !this.over && this.moves.value(index) < COVERED) return; // Too late.
    this.#called = index ?? this.#called;
    if (index !== null && seat === this.context.seat) this.#goTo(index);
    this.#show((effects) => {
      effects.advice = { ...advice, index };
      this.context.refresh();
    });
  }

  get advising() {
    return Boolean(this.#effects?.advice);
  }

  onPhase() {
    this.controls.letGo();
  }

  // The picture.

  place() {
    const { camera, board, context } = this;
    const playing = this.role === "play" && !this.over;
    const fixed = playing ? Number(recall("cellSize", 0)) : 0;
    camera.place(this.width, this.height, fixed);
    this.picture.reset();
    if (playing && !this.#placed) {
      const spot = camera.middleOf(this.cursor);
      if (fixed || camera.cell < SMALLEST_START) camera.closeIn(spot);
      if (!board.version && new Set(Object.values(board.status.homes ?? {})).size > 1) {
        this.#show((effects) => effects.callout(spot, tr("You start here"), context.seat, true));
      }
    }
    this.#placed = true;
    context.refresh();
  }

  get #mapShows() {
    return this.camera.overflows && performance.now() < this.#pannedAt + MAP_MS;
  }

  get animating() {
    const timed = this.board.status.turn != null && this.context.phase === "playing";
    const mapped = performance.now() < this.#pannedAt + MAP_MS + 100;
    return Boolean(timed || mapped || this.controls.press?.finger || this.#effects?.animating);
  }

  /** @param {number} now */
  draw(now) {
    const { camera, context, picture } = this;
    const { press, fingers } = this.controls;
    picture.draw(press && this.canMove ? this.moves.sinks(press.index, press.chord) : [], fingers.size > 1);
    drawOverlays(this);
    this.#effects?.draw(now);
    if (this.#mapShows) {
      const spots = this.#effects?.cursors.spots() ?? [];
      picture.drawMap(spots.map(([spot, seat]) => [spot, context.colourOf(seat)]));
    }
    if (!fingers.size) this.reader?.follow();
    if (camera.overflows !== this.#overflowed) context.refresh();
    this.#overflowed = camera.overflows;
  }
}
