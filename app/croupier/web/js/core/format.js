// Numbers, times and names as people read them.

import { h } from "./dom.js";

const whole = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const decimal = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const list = new Intl.ListFormat("en-GB");

export const coins = (amount) => whole.format(amount);
export const signed = (amount) => (amount > 0 ? "+" : amount < 0 ? "−" : "") + coins(Math.abs(amount));
export const figure = (value) => decimal.format(value).replace("-", "−");
export const when = (timestamp) => moment.format(new Date(timestamp));
export const listed = (items) => list.format(items);
export const counted = (count, noun) => `${coins(count)} ${noun}${count === 1 ? "" : "s"}`;
export const tone = (amount) => (amount > 0 ? "won" : amount < 0 ? "lost" : "even");
export const net = (amount) => h("span.net", { class: tone(amount) }, signed(amount));

/** `25K` for 25,000, but only where that is exact and shorter. */
export function fewDigits(amount) {
  const [short, full] = [compact.format(amount), coins(amount)];
  return Number(amount.toPrecision(3)) === amount && short.length < full.length ? short : full;
}

/** `sitOut` and `SitOut` as `Sit out`. */
export function spaced(name) {
  const words = name.replace(/(?<=[a-z])(?=[A-Z0-9])/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Keeps a right-to-left name from reordering the sentence around it. */
export const isolated = (name) => `\u2068${name}\u2069`;
