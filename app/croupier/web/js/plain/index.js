// The page of a game that has none, and the default for each key that a game's own page leaves out.

import { h } from "../core/dom.js";
import { coins, net, spaced } from "../core/format.js";
import { timerOf } from "../table/controls.js";
import { panel } from "../table/panel.js";
import { pile } from "../table/pieces.js";
import { mine, nameTag } from "../table/seating.js";
import { controls } from "./controls.js";
import { playerDetails, roundDetails, viewDetails } from "./details.js";

const PAUSES = { Card: 250, Reveal: 600, Roll: 800, Payout: 200 };

function status({ view }) {
  const timer = timerOf(view.Deadline, view.Options.turnSeconds);
  const next = view.You?.Actions.length ? "Choose a move" : "Waiting for a move";
  return { headline: next, detail: view.Phase && spaced(view.Phase), timer };
}

function felt({ view }) {
  const nameOf = (id) => view.Players.find((player) => player.Id === id)?.Username ?? `Player ${id}`;
  return h(
    "div.felt.cloth.plain-felt",
    viewDetails(view, nameOf),
    view.Players.map((player) => h("div.entry", h("div.plate", nameTag(player)), playerDetails(player, nameOf))),
  );
}

function panels({ view }) {
  const row = (player) =>
    h(
      "li",
      { key: player.Id },
      h("span", nameTag(player), player.Bet > 0 && h("small", `${coins(player.Bet)} on the table`)),
      player.WinMoney != null && net(player.WinMoney),
    );
  return panel("Players", view.Players.length ? h("ul.tally", view.Players.map(row)) : h("p.muted", "Nobody yet."));
}

const roundView = (round, nameOf) => [
  h("div.entry.whole", roundDetails(round, nameOf)),
  round.Results.map((result) => h("div.entry", h("b", h("bdi", result.Username), net(result.WinMoney)))),
];

/** `info` is the game's entry in `/v1/games`. */
export function plainPage(info) {
  const seats = info.Options.find((option) => option.Name === "seats").Default;
  return {
    art: () => pile(131),
    stakes: () => null,
    guide: [info.Description],
    chance: "round",
    quickBots: info.Bots.length > 0 && seats > 1 ? 1 : 0,
    commonOptions: info.Options.map((option) => option.Name),
    botLabels: {},
    exportLabels: {},

    felt,
    controls,
    status,
    panels,
    sitFields: () => null,
    leaveWarning: (view) => mine(view).Bet > 0 && "You have coins on the table. The game’s rules decide what you keep.",

    situation: (view) => [view.RoundId, view.Phase],
    reduce: null,
    pause: (event) => PAUSES[event.Type] ?? 0,
    remember: () => undefined,
    narrate: () => undefined,
    cause: () => "",
    causes: () => undefined,
    advance: () => undefined,
    isBet: (move) => move.Coins > 0,
    isTimeOut: (event) => event.By === "Clock",

    roundSummary: () => null,
    roundView,
    describeMove: (move) => spaced(move.Action).toLowerCase() + (move.Coins ? ` ${coins(move.Coins)}` : ""),
    verify: null,
    sealed: () => null,
    lookBack: () => 0,
  };
}
