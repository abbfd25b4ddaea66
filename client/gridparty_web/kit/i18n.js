/** Text in the player's language. The English template is the key to every translation. */

import { recall } from "./preferences.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", zh_CN: "简体中文" };

/** @typedef {Record<string, string | number>} Values */

/** @type {Map<string, any>} */
let translations = new Map();

/** The chosen language, or else the first of the browser's that we have. */
export function language() {
  const codes = [recall("language", ""), ...navigator.languages].map((wanted) =>
    Object.keys(LANGUAGES).find((code) => code.slice(0, 2) === wanted.slice(0, 2)),
  );
  return codes.find(Boolean) ?? "en";
}

/** The language as `Intl` names it. */
export const locale = () => language().replace("_", "-");

/** @param {boolean} whole Or only what a room needs. */
export async function loadLanguage(whole) {
  const code = language();
  const response =
    code === "en" ? null : await fetch(`/locales/${code}.json${whole ? "" : "?part=rooms"}`);
  translations = new Map(response?.ok ? Object.entries(await response.json()) : []);
  document.documentElement.lang = locale();
}

/** Values are not searched for holes. @param {string} text @param {Values} values */
const fill = (text, values) =>
  text.replace(/\{(\w+)\}/g, (hole, name) =>
    Object.hasOwn(values, name) ? String(values[name]) : hole,
  );

/** @param {string} template @param {Values} [values] */
export function tr(template, values = {}) {
  const text = translations.get(template) ?? template;
  return fill(text.other ?? text, values);
}

/** `n` fills `{n}`. @param {string} one @param {string} many @param {number} n @param {Values} [values] */
export function trn(one, many, n, values = {}) {
  const forms = translations.get(one) ?? { one, other: many };
  const text = forms[new Intl.PluralRules(locale()).select(n)] ?? forms.other ?? forms;
  return fill(text, { n, ...values });
}

/** Mark a literal that is given to `tr` later. @param {string} template */
export const N_ = (template) => template;

/** A phrase, advice or error from the server. @param {{template: string, values?: Values, message?: string}} said */
export const say = (said) => tr(said.template || said.message || "", said.values);
