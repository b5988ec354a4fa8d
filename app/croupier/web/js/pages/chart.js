// A line of the balance after each ledger entry.

import { h } from "../core/dom.js";
import { coins, fewDigits } from "../core/format.js";

const SIZE = 100;

/** Round values that enclose the balances, from the top down. */
function gridlines(low, high) {
  const rough = Math.max((high - low) / 4, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  const bottom = Math.floor(low / step) * step;
  const steps = Math.max(Math.ceil((high - bottom) / step), 1);
  return Array.from({ length: steps + 1 }, (_, line) => bottom + (steps - line) * step);
}

/** `balances` are oldest first. The plot stretches to fit, so its labels are HTML and keep their size. */
export function balanceChart(balances) {
  const [low, high] = [Math.min(...balances), Math.max(...balances)];
  const lines = gridlines(low, high);
  const y = (balance) => (SIZE * (lines[0] - balance)) / (lines[0] - lines.at(-1));
  const shown = balances.length > 1 ? balances : [balances[0], balances[0]];
  const points = shown.map((balance, place) => `${(SIZE * place) / (shown.length - 1)},${y(balance)}`).join(" ");
  const label = high < 1e7 ? coins : fewDigits;
  const summary = `Balance from ${coins(balances[0])} to ${coins(balances.at(-1))}; lowest ${coins(low)}, highest ${coins(high)}`;
  return h(
    "figure.chart",
    h(
      "div.axis",
      { "aria-hidden": true },
      lines.map((line) => h("span", label(line))),
    ),
    h(
      "svg",
      { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none", "aria-hidden": true },
      lines.map((line) => h("line", { x1: 0, x2: SIZE, y1: y(line), y2: y(line) })),
      h("polygon", { points: `0,${SIZE} ${points} ${SIZE},${SIZE}` }),
      h("polyline", { points }),
    ),
    h("figcaption", summary),
  );
}
