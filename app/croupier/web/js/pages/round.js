// One finished round: what happened in it, its moves and its proof.

import { loadGame } from "../catalog.js";
import { tableCode, tableLink } from "../core/address.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { when } from "../core/format.js";
import { verifier } from "./verdict.js";

function proofFacts({ Proof }, nameOf) {
  const facts = [
    ["Commitment", Proof.Commitment],
    ["Server’s seed", Proof.ServerSeed],
    ...(Proof.PlayerSeeds ?? []).map((seed) => [`Seed of ${nameOf(seed.PlayerId)}`, seed.Seed]),
    ["Key", Proof.Key],
  ];
  return h(
    "dl.facts",
    facts.map(([name, value]) => value && [h("dt", name), h("dd", h("code", value))]),
  );
}

export async function roundPage(screen, id) {
  const { round, players } = await get(`/rounds/${id}`, { code: tableCode() });
  const game = await loadGame(round.Game);
  const verify = verifier(game, draw);
  const names = new Map([...players, ...round.Results].map((player) => [player.Id, player.Username]));
  const nameOf = (player) => (player == null ? "The house" : (names.get(player) ?? `Player ${player}`));

  function draw() {
    screen.draw(
      `Round ${round.Id}`,
      h(
        "div.records",
        h(
          "section.sheet",
          h(
            "header",
            h(
              "div",
              h("h1", `${game.title}, round ${round.Id}`),
              h("p.muted", when(round.At), round.TournamentId && " · Played for tournament chips"),
            ),
            h(
              "div.buttons",
              h("a.button", { href: tableLink(`tables/${round.TableId}/history`) }, "History"),
              h("a.button", { href: tableLink(`tables/${round.TableId}`) }, "Table"),
              verify.button(round),
            ),
          ),
          verify.verdict(round),
          h("div.round-view.cloth", { class: game.cssClass }, game.roundView(round, nameOf)),
          round.Moves &&
            h(
              "details",
              { class: game.cssClass },
              h("summary", "Moves"),
              h(
                "ol.log",
                round.Moves.map((move) => h("li", h("bdi", nameOf(move.PlayerId)), " ", game.describeMove(move))),
              ),
            ),
        ),
        h("section.sheet", h("h2", "Proof"), proofFacts(round, nameOf)),
      ),
    );
  }
  draw();
}
