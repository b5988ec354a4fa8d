// The layout is one stop for Tab. The arrow keys move between its spots, as they lie on the screen.

const GAPS = {
  ArrowLeft: (from, to) => from.left - to.right,
  ArrowRight: (from, to) => to.left - from.right,
  ArrowUp: (from, to) => from.top - to.bottom,
  ArrowDown: (from, to) => to.top - from.bottom,
};
const SIDEWAYS_COST = 4;

/** How far `to` lies from `from` in the key's direction, or Infinity if it lies in another. */
function distance(from, to, key) {
  const gap = GAPS[key](from, to);
  const [start, end] = key === "ArrowLeft" || key === "ArrowRight" ? ["top", "bottom"] : ["left", "right"];
  const middle = (from[start] + from[end]) / 2;
  const sideways = Math.max(to[start] - middle, middle - to[end], 0);
  return gap < -1 ? Infinity : gap + sideways * SIDEWAYS_COST;
}

/** The hop bets open over other spots, and are a stop of their own. */
const groupOf = (spot) =>
  [...spot.closest(".layout").querySelectorAll(".spot")].filter(
    (each) => each.closest(".hops") === spot.closest(".hops"),
  );

/** Tab comes back to the spot that last had the focus. Preact leaves these alone, as their properties never change. */
export function moveStop({ target }) {
  if (target.matches(".spot")) for (const spot of groupOf(target)) spot.tabIndex = spot === target ? 0 : -1;
}

export function moveFocus(event) {
  if (!GAPS[event.key] || event.altKey || event.metaKey || !event.target.matches(".spot")) return;
  event.preventDefault();
  const from = event.target.getBoundingClientRect();
  const [nearest] = groupOf(event.target)
    .map((spot) => ({ spot, far: distance(from, spot.getBoundingClientRect(), event.key) }))
    .filter(({ far }) => far < Infinity)
    .sort((one, other) => one.far - other.far);
  nearest?.spot.focus();
}
