// The period of a table's standings. The address keeps it as days, which are the reader's own and not UTC's.

import { addressQuery } from "../core/address.js";
import { serverNow } from "../core/clock.js";
import { h } from "../core/dom.js";
import { field } from "../core/overlays.js";

const PRESETS = [
  ["All time", null],
  ["Today", 1],
  ["7 days", 7],
  ["30 days", 30],
];
const [FIRST_DAY, LAST_DAY] = ["1971-01-01", "9998-12-31"];

const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && text >= FIRST_DAY && text <= LAST_DAY && Date.parse(text) > 0;
const periodOf = (values) =>
  Object.fromEntries(["from", "to"].map((end) => [end, isDay(values.get(end)) ? values.get(end) : null]));

function daysAfter(date, days) {
  date.setDate(date.getDate() + days);
  return date;
}

const dayOf = (date) => new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
const midnight = (day, later) => day && daysAfter(new Date(`${day}T00:00`), later).toISOString();
const lastDays = (days) => ({ from: days && dayOf(daysAfter(new Date(serverNow()), 1 - days)), to: null });

/** `{ from, to }`. Each is a day that is included, such as `2031-05-17`, or null for no limit. */
export const periodInAddress = () => periodOf(addressQuery());

export const isBackwards = ({ from, to }) => Boolean(from && to) && from > to;

/** The API's `from` and `to`. */
export const periodQuery = ({ from, to }) => ({ from: midnight(from, 0), to: midnight(to, 1) });

export function periodForm(period, onChange) {
  function preset([label, days]) {
    const { from, to } = lastDays(days);
    function onclick({ currentTarget: { form } }) {
      form.elements.from.value = from ?? "";
      form.elements.to.value = "";
      onChange({ from, to });
    }
    return h("button", { type: "button", "aria-pressed": period.from === from && !period.to, onclick }, label);
  }
  const day = (label, name) => field(label, { name, type: "date", value: period[name] ?? "", max: LAST_DAY });
  return h(
    "form.period",
    {
      "aria-label": "Period",
      onsubmit: (event) => event.preventDefault(),
      onchange: (event) => onChange(periodOf(new FormData(event.currentTarget))),
    },
    h("div.tabs", PRESETS.map(preset)),
    day("First day", "from"),
    day("Last day", "to"),
  );
}
