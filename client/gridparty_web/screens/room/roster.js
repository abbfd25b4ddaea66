/** Who is in the room, and how rivals stand. */

import { applies } from "../../kit/catalogue.js";
import { div, h, span } from "../../kit/dom.js";
import { clock, figure, nameOf } from "../../kit/format.js";
import { tr } from "../../kit/i18n.js";
import { icon } from "../../kit/icons.js";
import { lazy } from "../../kit/page.js";
import { playerColour } from "../../kit/theme.js";
import { badge, button } from "../../kit/widgets.js";
import { team } from "./state.js";

/** @typedef {import("./state.js").RoomState} RoomState */

const BAD_PING_MS = 150;

/** @param {RoomState} state @param {string} name */
const openPerson = async (state, name) => (await lazy(import("./person.js"))).default(state, name);

/**
 * A `Stat`'s label, value and whether it alarms; nothing if the board does not say.
 * @param {Wire.Stat[]} stats @param {RoomState} state @param {Wire.Player | undefined} player
 * @param {Record<string, any>} status @returns {[string, string, boolean][]}
 */
export const readStats = (stats, state, player, status) =>
  stats.flatMap((stat) => {
    const value = (stat.own ? state.entryOf(player) : status)[stat.key];
    if (value == null || !applies(stat, state.occasion, state.room.settings)) return [];
    const shown = figure(stat.of ? value / status[stat.of] : value, stat.format, false);
    return [[tr(stat.label), shown, stat.alert_at !== null && value <= stat.alert_at]];
  });

/** @param {RoomState} state @param {Wire.Player} player */
function details(state, player) {
  const { room, info, live, replica, session } = state;
  const { out, back_ms } = live ? state.entryOf(player) : { out: false, back_ms: null };
  const status = replica.boards.get(player.board ?? -1)?.status;
  const wins = room.tally.find(({ seat }) => seat === player.seat)?.wins;
  const wait = Math.ceil((back_ms - session.clock()) / 1000);
  return [
    !player.connected && !player.ghost && tr("away"),
    out && (wait > 0 ? `${tr("out")} ${clock(1000 * wait)}` : tr("out")),
    ...(live && status && player.playing ? readStats(info.roster, state, player, status) : []).map(
      ([label, value]) => `${label} ${value}`,
    ),
    room.in_series && `${tr("Wins")} ${wins ?? 0}`,
    ...info.handicaps.map(
      ({ key, label }) => player.handicap?.[key] && `${tr(label)} +${player.handicap[key]}`,
    ),
    (player.ping_ms ?? 0) > BAD_PING_MS && tr("{n} ms", { n: player.ping_ms ?? 0 }),
  ].filter(Boolean);
}

/** @param {RoomState} state @param {Wire.Player} player */
function person(state, player) {
  const { room, replica, live } = state;
  const marks = [
    player.seat === room.host && icon("crown", tr("The host")),
    player.bot && !player.level && icon("bot", tr("Bot")),
    room.muted.includes(player.name) && icon("muted", tr("Muted")),
    player.ready && !player.bot && !live && span("good", icon("check", tr("Ready"))),
  ];
  const line = [
    badge(player.colour),
    div(
      "grow",
      div("row", span("clip", nameOf(player)), marks),
      div("small muted", details(state, player).join(" · ")),
    ),
  ];
  const classes = `person quiet ${player.seat === replica.seat ? "own" : ""}`;
  return button(line, () => openPerson(state, player.name), { class: classes });
}

/** @param {RoomState} state */
export function roster(state) {
  const { players, spectators, settings } = state.room;
  const { me } = state.replica;
  /** @param {Wire.Player[]} some */
  const list = (some) =>
    div(
      "people",
      some.map((player) => person(state, player)),
    );
  const teams = Array.from({ length: settings.teams ?? 0 }, (_, number) => {
    const { name, colour } = team(number);
    const join = () => state.send({ type: "team", team: number });
    return h(
      "div",
      { class: "team", style: { "--colour": playerColour(colour) } },
      div(
        "row",
        h("h3", { class: "grow" }, name),
        me && me.team !== number && !state.live && button(tr("Join"), join),
      ),
      list(players.filter((player) => player.team === number)),
    );
  });
  const watchers = spectators.map((name) =>
    button([icon("eye", tr("Spectator")), span("clip grow", name)], () => openPerson(state, name), {
      class: "person quiet muted",
    }),
  );
  return [
    teams,
    list(players.filter((player) => !teams.length || player.team === null)),
    div("people", watchers),
  ];
}

/** The live ranking, best first. @param {RoomState} state */
export function sides(state) {
  const { room, replica } = state;
  const rows = replica.ranking?.round === room.round ? replica.ranking.rows : [];
  const teams = room.settings.teams;
  return rows.flatMap(([side, rank, score, progress, outcome, timeMs]) => {
    const members = room.players.filter((it) => it.playing && side === (teams ? it.team : it.seat));
    const [player] = members;
    if (!player) return [];
    const { name, colour } = teams ? team(side) : { name: nameOf(player), colour: player.colour };
    const own = members.some(({ seat }) => seat === replica.seat);
    return { name, colour, rank, score, progress, outcome, timeMs, own, player };
  });
}

/** The best `most`, with one's own side always among them. @param {RoomState} state @param {number} most */
export function ranking(state, most) {
  const all = sides(state);
  const place = all.findIndex((side) => side.own);
  const shown = place < most ? all.slice(0, most) : [...all.slice(0, most - 1), all[place]];
  return div(
    "people",
    shown.map(({ name, colour, rank, score, progress, outcome, timeMs, own, player }) => {
      const watch = () => {
        state.watched = player.board;
        state.redraw();
      };
      const fate = { won: timeMs && clock(timeMs, true), lost: tr("out"), left: tr("(left)") };
      const notes = outcome === "playing" ? details(state, player) : [fate[outcome]];
      return button(
        [
          span("muted", rank),
          badge(colour),
          div("grow", div("clip", name), div("small muted clip", [...notes, score].join(" · "))),
        ],
        watch,
        {
          class: `person quiet racer ${own ? "own" : ""}`,
          style: { "--colour": playerColour(colour), "--part": `${(progress ?? 0) / 10}%` },
        },
      );
    }),
  );
}
