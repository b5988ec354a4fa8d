// Roulette's page. What it leaves out, such as the status line and the list of players, comes from the plain page.

// The server puts this folder at /static/js/games/roulette/, which is two below Croupier's plugin.js.
import { checkReveal, chip, coins, demand, h, html, moveButton, moveForm, rack, stream } from "../../plugin.js";

const POCKETS = 37;
const RED = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36];
const EVEN_MONEY = { low: "1–18", even: "Even", red: "Red", black: "Black", odd: "Odd", high: "19–36" };

const colourOf = (pocket) => (pocket === 0 ? "green" : RED.includes(pocket) ? "red" : "black");
const ball = (pocket) => html`<b key=${pocket} class="pocket ${colourOf(pocket)}">${pocket}</b>`;
const pickedChip = ({ draft, view }) => draft.chip ?? view.Options.minBet;

/** Every place on the layout. `along` and `across` are its first cell, and `length` and `width` count cells. */
const SPOTS = [
  { on: "straight", number: 0, label: "0", look: "green", along: 1, across: 1, width: 3 },
  ...Array.from({ length: POCKETS - 1 }, (_, index) => {
    const number = index + 1;
    const place = { along: 2 + Math.floor(index / 3), across: 3 - (index % 3) };
    return { on: "straight", number, label: String(number), look: colourOf(number), ...place };
  }),
  ...[1, 2, 3].flatMap((number) => [
    { on: "column", number, label: `Column ${number}`, text: "2:1", along: 14, across: 4 - number },
    { on: "dozen", number, label: `${12 * number - 11}–${12 * number}`, along: 4 * number - 2, across: 4, length: 4 },
  ]),
  ...Object.entries(EVEN_MONEY).map(([on, label], index) => {
    return { on, number: null, label, look: on, along: 2 + 2 * index, across: 5, length: 2 };
  }),
];

/** The page holds no rules: a spot is open when `You.Actions` offers its bet. */
function spot(table, { on, number, label, text = label, look, along, across, length = 1, width = 1 }) {
  const { You, Bets, Pocket } = table.view;
  const offer = You?.Actions.find((each) => each.On === on && (number === null || each.Numbers.includes(number)));
  const held = Bets.find((bet) => bet.PlayerId === You?.Id && bet.On === on && bet.Number === number);
  const amount = offer && Math.min(Math.max(pickedChip(table), offer.Min), offer.Max);
  const onItsWay = table.pending.some(({ query }) => query.on === on && query.number === number);
  const props = {
    class: [look, on === "straight" && number === Pocket && "hit", onItsWay && "pending"],
    vars: { along, across, length, width },
    "aria-label": held ? `${label}, ${coins(held.Coins)} of yours` : label,
    "aria-disabled": !offer,
    // The label changes with each chip, and the meaning does not, so the next chip need not wait.
    "data-meaning": label,
    onclick: offer && (() => table.move(`bet/${amount}`, { on, number }, { stake: amount })),
  };
  return h("button.spot", props, text, held && chip(held.Coins));
}

function felt(table) {
  const { Pocket, You } = table.view;
  return h(
    "div.felt.cloth",
    h("p.last", Pocket === null ? "No spin yet" : ["Last spin ", ball(Pocket)]),
    h(
      "div.layout",
      SPOTS.map((each) => spot(table, each)),
    ),
    You && h("details", h("summary", "Splits, streets and other bets"), moveForm(table, "bet")),
  );
}

function controls(table) {
  return h(
    "div.controls",
    rack(table.view.Options.minBet, (worth) => table.edit({ chip: worth }), pickedChip(table)),
    moveButton("Spin", "S", table.offer("spin") && (() => table.moveInTurn("spin")), "primary"),
  );
}

const betName = ({ On, Number }) =>
  SPOTS.find(({ on, number }) => on === On && number === Number)?.label ?? `${On} ${Number}`;

/** The log's sentence for an event. Where it gives none, Croupier's own is used. */
function narrate(event, { who }) {
  if (event.Type === "Spin") return `The ball landed on ${event.Pocket}, ${colourOf(event.Pocket)}.`;
  if (event.Action === "spin") return `${who(event.PlayerId)} spun the wheel.`;
  if (event.Action === "bet") return `${who(event.PlayerId)} bet ${coins(event.Coins)} on ${betName(event)}.`;
  return undefined;
}

/** Spins the wheel again, as `pocket_of` does in wheel.py. Yields a sentence for each step that holds. */
async function* verify({ Proof, Pocket }) {
  yield* checkReveal(Proof);
  const below = stream(Proof.Key, "wheel");
  const pocket = await below(POCKETS);
  demand(pocket === Pocket, "pocket", `The key gives ${pocket}, and the round shows another pocket.`);
  yield `The key gives the recorded pocket, ${pocket}.`;
}

export default {
  styles: ["style.css"],
  art: () => [32, 0, 26].map(ball),
  stakes: ({ minBet, maxBet }) => `Bets ${coins(minBet)} to ${coins(maxBet)}`,
  guide: [
    "Pick a chip, click the layout to bet, then spin. Anyone who has a bet may spin for the whole table.",
    "One number pays 35 to 1. Dozens and columns pay 2 to 1 and the other outside bets 1 to 1, and lose on zero.",
  ],
  chance: "spin",
  felt,
  controls,
  leaveWarning: () => null, // Leaving returns every bet.
  reduce: (view, event) => (event.Type === "Spin" ? { ...view, Pocket: event.Pocket } : view),
  pause: (event) => (event.Type === "Spin" ? 900 : 0),
  remember: (pocket, event) => event.Pocket ?? pocket,
  narrate,
  cause: (payout, { memory }) => `${betName(payout)} ${payout.WinMoney > 0 ? "won" : "lost"} on ${memory}`,
  roundSummary: (round) => ball(round.Pocket),
  verify,
};
