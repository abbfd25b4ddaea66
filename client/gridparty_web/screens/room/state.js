/** What the parts of a room's screen share, and what a player can ask of the room. */

import { Views } from "../../games/views.js";
import { catalogue, gameInfo, modeInfo } from "../../kit/catalogue.js";
import { confirm, notify } from "../../kit/dialogs.js";
import { N_, tr } from "../../kit/i18n.js";
import { recall, remember } from "../../kit/preferences.js";

const TEAMS = [N_("Blue team"), N_("Red team"), N_("Green team"), N_("Gold team")];

/** @param {number} number @returns {{name: string, colour: number}} */
export const team = (number) => ({
  name: tr(TEAMS[number]),
  colour: catalogue.palette.teams[number],
});

/** @typedef {{value: number, run?: string}} Best `run` is for a challenge link. */

export class RoomState {
  /** The large board's view. @type {import("../../games/base.js").View | null} */
  view = null;
  /** The rival's board that was picked to watch. @type {number | null} */
  watched = null;
  /** The one that the server sends move by move, in a thinned race. @type {number | null} */
  followed = null;
  /** @type {Wire.Hint | null} */
  hint = null;
  /** Whether a start is waiting for its board. */
  starting = false;
  /** Whether the lobby shows in place of a finished round. */
  inLobby = false;
  newBest = false;
  /** Whether the cup that was asked for starts as soon as the room has it. */
  startsCup = false;
  /** The last change asked for, which the server may want confirmed. @type {Wire.Configure | null} */
  asked = null;

  /** @param {import("../../connection/session.js").Session} session @param {() => void} redraw */
  constructor(session, redraw) {
    this.session = session;
    this.replica = session.replica;
    this.redraw = redraw;
    this.views = new Views(session, { refresh: redraw, restart: () => this.restart() });
  }

  get room() {
    return /** @type {Wire.Room} */ (this.replica.room);
  }

  get info() {
    return gameInfo(this.room.game);
  }

  get mode() {
    return modeInfo(this.room.mode);
  }

  get live() {
    return !["lobby", "finished"].includes(this.room.phase);
  }

  /** Whether nobody else is in the round but ghosts. */
  get lone() {
    const others = this.room.players.filter((player) => !player.ghost);
    return others.length === 1 && this.replica.seat !== null;
  }

  get occasion() {
    const { variant, phase } = this.room;
    const waiting = !this.session.solo && (phase === "lobby" || this.inLobby);
    return variant === "coop" && this.lone && !waiting ? "alone" : variant;
  }

  get ownBoard() {
    return this.replica.boards.get(this.replica.boardNumber ?? -1);
  }

  /** What a player's board says of them. @param {Wire.Player | undefined} player @returns {Record<string, any>} */
  entryOf(player) {
    const status = player?.playing ? this.replica.boards.get(player.board ?? -1)?.status : null;
    /** @type {{seat: number}[] | undefined} */
    const entries = status?.[this.info.players_key ?? ""];
    return entries?.find(({ seat }) => seat === player?.seat) ?? {};
  }

  get byTime() {
    return this.mode.rivals || this.info.record_by === "time";
  }

  get #bestKey() {
    return `best ${this.room.game} ${this.room.variant} ${JSON.stringify(this.room.comparable)}`;
  }

  /** A lone player's, with these settings. @returns {Best | null} */
  get best() {
    return this.lone ? recall(this.#bestKey, null) : null;
  }

  /** @param {number} value @param {string} [run] */
  offerBest(value, run) {
    const gain = (value - (this.best?.value ?? 0)) * (this.byTime ? -1 : 1);
    if (!this.lone || !value || (this.best && gain < 0)) return;
    this.newBest ||= this.best ? gain > 0 : this.byTime;
    remember(this.#bestKey, { value, run: run ?? (gain ? undefined : this.best?.run) });
  }

  /** @param {Wire.Request} request */
  send(request) {
    if (!this.session.send(request)) notify(tr("Connection lost. Reconnecting…"));
  }

  /** @param {Omit<Wire.Configure, "type">} change */
  configure(change, thenStart = false) {
    this.startsCup = thenStart;
    this.asked = { type: "configure", ...change };
    this.send(this.asked);
  }

  start(again = false) {
    if (this.starting) return;
    this.starting = true;
    if (this.live) this.send({ type: "finish" });
    this.send({ type: "start", again });
    this.redraw();
  }

  get canRestart() {
    return this.replica.isHost && !this.room.daily && !this.room.cup;
  }

  async restart() {
    if (!this.canRestart) return notify(tr("You cannot restart this round."));
    const atStake = this.live && (!this.lone || this.view?.atStake);
    const lost = tr("It cannot be taken up again.");
    if (!atStake || (await confirm(tr("End this round?"), lost, tr("Restart")))) this.start();
  }

  get canPause() {
    return this.live && this.replica.boardNumber !== null && !this.room.daily;
  }

  togglePause() {
    const { phase, paused_by } = this.room;
    const paused = phase !== "paused" && !paused_by.includes(this.replica.seat ?? -1);
    if (this.canPause) this.send({ type: "pause", paused });
  }

  /** A lone player looks away. With `focusOnly`, they can still see the board. */
  lookAway(focusOnly = false) {
    const { phase, clock_running, ends_at_ms } = this.room;
    const timed = clock_running && !focusOnly && (this.byTime || ends_at_ms !== null);
    const urgent = phase === "countdown" || (phase === "playing" && this.info.realtime);
    if (this.lone && this.canPause && (urgent || timed)) {
      this.session.send({ type: "pause", paused: true });
    }
  }

  get canHint() {
    const allowed = this.mode.hints || Boolean(this.replica.me?.hints_left);
    return this.info.hints && allowed && this.view?.role === "play" && this.live;
  }

  showLobby() {
    this.inLobby = true;
    this.redraw();
  }
}
