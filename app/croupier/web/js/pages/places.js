// Where the player was on each page of the browser's history, so that Back and Forward return there.

import { randomHex } from "../core/random.js";

const MOST_PLACES = 50;

const main = document.getElementById("page");
const places = new Map();
let current = null;

// The browser would scroll before the page has loaded its content.
history.scrollRestoration = "manual";

const nameOf = (control) => control.getAttribute("href") ?? control.name + control.textContent;

function noteFocus({ target }) {
  const control = target.closest("a, button, input, select");
  if (control && current) current.focus = nameOf(control);
}
main.addEventListener("focusin", noteFocus);
// Safari does not focus what is clicked.
main.addEventListener("click", noteFocus);

/** The place of the history's present entry. A page may keep in it what it needs to look the same again. */
export function enterPlace() {
  if (current?.drawn) Object.assign(current, { top: scrollY, drawn: false });
  if (!history.state?.place) history.replaceState({ place: randomHex(8) }, "");
  const id = history.state.place;
  current = places.get(id) ?? { top: 0 };
  places.delete(id);
  places.set(id, current);
  if (places.size > MOST_PLACES) places.delete(places.keys().next().value);
  return current;
}

/** Call it whenever the page has been drawn. It acts the first time. */
export function returnTo(place) {
  if (place.drawn) return;
  place.drawn = true;
  const controls = place.focus ? [...main.querySelectorAll("a, button, input, select")] : [];
  controls.find((control) => nameOf(control) === place.focus)?.focus({ preventScroll: true });
  scrollTo(0, place.top);
}
