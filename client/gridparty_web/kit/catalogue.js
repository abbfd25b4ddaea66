/** What the server says of its games, and who this browser is to it. */

import { fetchJson } from "./http.js";
import { recall, remember } from "./preferences.js";

/** `GET /games`. It is loaded before any page runs. @type {Wire.Catalogue} */
export let catalogue;

export async function loadCatalogue() {
  catalogue = await fetchJson("/games");
}

/** @param {string} name */
export const gameInfo = (name) =>
  /** @type {Wire.GameInfo} */ (catalogue.games.find((game) => game.name === name));

/** @param {string} name */
export const modeInfo = (name) =>
  /** @type {Wire.ModeInfo} */ (catalogue.modes.find((mode) => mode.name === name));

/**
 * Whether a form field, preset, stat, column or paragraph is shown.
 * @param {{on: string[], only_if: Record<string, unknown>}} item
 * @param {string} occasion @param {Record<string, unknown>} settings
 */
export const applies = (item, occasion, settings) =>
  item.on.includes(occasion) &&
  Object.entries(item.only_if).every(([key, value]) => settings[key] === value);

/** @typedef {{key: string, id: string}} Identity */

/** Storage is by address, and this key by the server's id. @returns {Identity | null} */
export const identity = () => recall(`identity ${catalogue.server_id}`, null);

/** @param {Identity | null} person */
export const setIdentity = (person) => remember(`identity ${catalogue.server_id}`, person);
