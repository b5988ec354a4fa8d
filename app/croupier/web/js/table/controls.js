// The controls that the games share.

import { act } from "../core/api.js";
import { secondsUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { coins } from "../core/format.js";
import { guarded, toast } from "../core/overlays.js";
import { chip, DENOMINATIONS } from "./pieces.js";

const RACK_SIZE = 5;
const HURRY_SECONDS = 10;

export const within = (amount, { Min, Max }) => Math.min(Math.max(Math.round(amount), Min), Max);

/**
 * `onPress` is falsy for a move that is not on offer. The button stays, so that neither layout nor focus jumps.
 * `meaning` stands in for a label that changes with the player's own choice, which is no reason to wait.
 */
export function moveButton(label, hotkey, onPress, look, meaning) {
  const props = {
    key: hotkey,
    class: look,
    type: "button",
    onclick: onPress || null,
    "aria-disabled": !onPress,
    "aria-keyshortcuts": hotkey,
    "data-meaning": meaning,
  };
  return h("button.move", props, label, hotkey && h("kbd", { "aria-hidden": true }, hotkey));
}

/** A button for a move that takes no amount. `stake` is what it costs, if anything. */
export const plainMove = (table, action, label, hotkey, look, stake) =>
  moveButton(label, hotkey, table.offer(action) && (() => table.moveInTurn(action, {}, { stake })), look);

/** The typed amount if it is on offer. Otherwise the player is told why not, and this gives null. */
export function exactAmount(typed, { Min, Max }) {
  const amount = String(typed).trim() ? Number(typed) : NaN;
  if (Number.isInteger(amount) && amount >= Min && amount <= Max) return amount;
  toast(Min === Max ? `The amount must be ${coins(Min)}` : `Type a whole number from ${coins(Min)} to ${coins(Max)}`);
  return null;
}

export const amountInput = (label, value, { Min, Max }, onValue) =>
  h("input.amount", {
    type: "number",
    inputmode: "numeric",
    required: true,
    min: Min,
    max: Max,
    value,
    "aria-label": label,
    oninput: (event) => onValue(event.target.value),
  });

/** The chips that suit a table's least bet. */
export function rackFor(least) {
  const start = DENOMINATIONS.findLastIndex((worth) => worth <= least);
  return DENOMINATIONS.slice(Math.min(start, DENOMINATIONS.length - RACK_SIZE)).slice(0, RACK_SIZE);
}

export const rack = (least, onPick, picked) =>
  h(
    "div.rack",
    { role: "group", "aria-label": "Chips" },
    rackFor(least).map((worth) =>
      h(
        "button",
        {
          type: "button",
          "aria-label": `Chip of ${coins(worth)}`,
          "aria-pressed": picked === undefined ? null : picked === worth,
          onclick: () => onPick(worth),
        },
        chip(worth),
      ),
    ),
  );

export const refillButton = (table) =>
  h(
    "button.primary",
    { type: "button", onclick: guarded(() => act(null, "refill").then(table.sync)) },
    "Refill your coins",
  );

/** `timer` is `{ deadline, seconds, reserve }`, where `seconds` is the whole time allowed, and `reserve` marks extra time. */
export function clock({ deadline, seconds, reserve }) {
  const left = secondsUntil(deadline);
  const shown = left > 99 ? `${Math.ceil(left / 60)}m` : Math.ceil(left);
  const props = {
    class: [reserve && "reserve", left < HURRY_SECONDS && left < seconds / 3 && "hurry"],
    vars: { left: Math.min(left / (seconds || left || 1), 1) },
  };
  return h("span.clock", { ...props, role: "timer", "aria-label": `${Math.ceil(left)} seconds left` }, shown);
}

export const timerOf = (deadline, seconds) => deadline && { deadline, seconds };
