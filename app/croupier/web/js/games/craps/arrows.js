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

export function moveFocus(event) {
  if (!GAPS[event.key] || event.altKey || event.metaKey || !event.target.matches(".spot")) return;
  event.preventDefault();
  const from = event.target.getBoundingClientRect();
  // The hop bets open over other spots, and are a stop of their own.
  const [nearest] = [...event.currentTarget.querySelectorAll(".spot")]
    .filter((spot) => spot.closest(".hops") === event.target.closest(".hops"))
    .map((spot) => ({ spot, far: distance(from, spot.getBoundingClientRect(), event.key) }))
    .filter(({ far }) => far < Infinity)
    .sort((one, other) => one.far - other.far);
  nearest?.spot.focus();
}
