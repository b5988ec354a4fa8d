// A table's row in the lobby.

import { h } from "../core/dom.js";
import { counted } from "../core/format.js";

function occupants({ People, Bots }) {
  const people = People === 1 ? "1 person" : `${People} people`;
  if (People) return [h("b", people), Bots > 0 && `, ${counted(Bots, "bot")}`];
  return Bots ? `${counted(Bots, "bot")} only` : "Nobody here";
}

/** An absent player's seat goes to whoever joins, so it counts as free. */
function room({ Seats, People, Bots, Open }) {
  return Open ? `${Math.max(Seats - People - Bots, 1)} of ${Seats} free` : "Full";
}

export function listing(table, games, player) {
  const game = games.find((each) => each.name === table.Game);
  const mine = player?.Seats.some((seat) => seat.TableId === table.Id);
  return h(
    "li",
    { key: table.Id, "data-id": table.Id },
    h(
      "a.listing",
      { href: `#/tables/${table.Id}`, class: game.cssClass },
      h("span.game", game.title),
      h("bdi.name", table.Name),
      h("span.stakes", game.stakes(table.Options)),
      h("span.occupants", occupants(table)),
      h("span.vacancies", room(table)),
      h("span.go", mine ? "Your seat" : table.Open ? "Sit or watch" : "Watch"),
    ),
  );
}
