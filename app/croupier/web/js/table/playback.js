// Shows a table's events one at a time, and then the server's own view of where they led.

import { pause } from "../core/clock.js";
import { isChat } from "./chat.js";

/** With more than this waiting to be shown, the page has fallen behind. */
const MOST_LAG_MILLIS = 8000;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** `onChange` is called whenever there is something new to draw. */
export function startPlayback(game, log, signal, onChange) {
  // Each step is `{ event, millis }`, `{ view }` or `{ resolve }`.
  let steps = [];
  let wake = () => {};
  const state = {
    /** The table as far as it has been shown. */
    picture: null,
    /** The last of the server's views that has been shown, and the last that has come. */
    shown: null,
    latest: null,
    playing: false,
    add,
    caughtUp,
  };

  const lag = () => steps.reduce((sum, step) => sum + (step.millis ?? 0), 0);
  const mustHurry = () => document.hidden || stillness.matches || signal.aborted || lag() > MOST_LAG_MILLIS;

  function take({ event, view, resolve }) {
    if (event) {
      log.add(event);
      state.picture = game.reduce?.(state.picture, event) ?? state.picture;
    }
    if (view) state.picture = state.shown = view;
    resolve?.();
  }

  async function play() {
    state.playing = true;
    let hurrying = false;
    while (steps.length) {
      hurrying ||= mustHurry();
      const step = steps.shift();
      take(step);
      if (hurrying || !step.millis) continue;
      onChange();
      await Promise.race([pause(step.millis), new Promise((resolve) => (wake = resolve))]);
    }
    state.playing = false;
    onChange();
  }

  /** Resolves once all that has come so far is shown, or sooner at a view that is `enough`. */
  async function caughtUp(enough = () => false) {
    if (!state.playing || enough(state.shown)) return;
    const place = steps.findIndex(({ view }) => view && enough(view)) + 1 || steps.length;
    await new Promise((resolve) => steps.splice(place, 0, { resolve }));
  }

  function add({ view, events, afterGap }) {
    state.latest = view;
    log.learnNames(view, events);
    if (afterGap) {
      log.restart(events);
      steps = [{ view }, ...steps.filter((step) => step.resolve)];
    } else {
      const played = events.filter((event) => !isChat(event));
      steps.push(...played.map((event) => ({ event, millis: game.reduce ? game.pause(event) : 0 })), { view });
    }
    if (!state.playing) play();
    else if (afterGap || mustHurry()) wake();
    else onChange();
  }

  document.addEventListener("visibilitychange", () => wake(), { signal });
  signal.addEventListener("abort", () => wake());
  return state;
}
