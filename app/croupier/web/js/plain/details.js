// Shows the keys that a game adds to a view, a player or a round, without knowing what they mean.

import { h } from "../core/dom.js";
import { spaced } from "../core/format.js";
import { card } from "../table/pieces.js";
import { inWords } from "../table/wording.js";

// What every game has, and other parts of the page show.
const VIEW_KEYS =
  "Game Options Table Version Seq RoundId Deadline CreatorId Fairness Phase Finished Players You HostId Status Code Muted Banned";
const PLAYER_KEYS = "Id Username Seat Bot Away Host Bet WinMoney";
const ROUND_KEYS = "Game Options Id TableId At Results Scripted Proof Moves";

const isCard = (value) => Boolean(value?.Symbol && value.Art);
const hasContent = ([, value]) => value != null && value.length !== 0;

function show(value, nameOf) {
  if (isCard(value)) return card(value);
  if (Array.isArray(value)) {
    return h(
      "ul",
      value.map((item) => h("li", show(item, nameOf))),
    );
  }
  return value && typeof value === "object" ? details(value, nameOf) : h("bdi", inWords(value));
}

function details(object, nameOf, skipped = "") {
  const entries = Object.entries(object).filter(([key]) => !skipped.split(" ").includes(key));
  const pair = ([key, value]) =>
    key === "PlayerId"
      ? h("div", h("dt", "Player"), h("dd", h("bdi", nameOf(value))))
      : h("div", h("dt", spaced(key)), h("dd", show(value, nameOf)));
  return h("dl.details", entries.filter(hasContent).map(pair));
}

export const viewDetails = (view, nameOf) => details(view, nameOf, VIEW_KEYS);
export const playerDetails = (player, nameOf) => details(player, nameOf, PLAYER_KEYS);
export const roundDetails = (round, nameOf) => details(round, nameOf, ROUND_KEYS);
