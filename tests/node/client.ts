// A client on generated types. The test puts `schema.ts`, made from openapi/openapi.json, beside this file.
import createClient from "openapi-fetch";

import type { paths } from "./schema.js";

export async function betOnTheField(baseUrl: string, Username: string, Password: string): Promise<number | null> {
  const { data: login, error } = await createClient<paths>({ baseUrl }).POST("/v1/login", {
    body: { Username, Password },
  });
  if (!login) throw new Error(error.error);
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${login.data.Token}` } });
  const playerid = login.data.Id;

  const { data: created } = await api.POST("/v1/player/{playerid}/craps/createTable/{tablename}", {
    params: { path: { playerid, tablename: "Typed" }, query: { seats: 1 } },
  });
  if (!created) return null;
  await api.POST("/v1/player/{playerid}/craps/join/{tableid}", {
    params: { path: { playerid, tableid: created.data.table.Id } },
  });
  for (const on of ["pass", "field"] as const) {
    await api.POST("/v1/player/{playerid}/craps/bet/{coins}", { params: { path: { playerid, coins: 5 }, query: { on } } });
  }
  const { data: rolled } = await api.POST("/v1/player/{playerid}/craps/roll", { params: { path: { playerid } } });
  return rolled?.data.Players[0].WinMoney ?? null;
}

// Types that let anything through would compile too, so these mistakes must not.
export async function mistakes(api: ReturnType<typeof createClient<paths>>) {
  const path = { playerid: 1, coins: 5 };
  // @ts-expect-error: no such bet
  await api.POST("/v1/player/{playerid}/craps/bet/{coins}", { params: { path, query: { on: "red" } } });

  const { data: blackjack } = await api.GET("/v1/player/{playerid}/refresh", { params: { path } });
  // @ts-expect-error: no such phase in blackjack
  if (blackjack?.data.Phase === "Flop") return;

  const { data: table } = await api.GET("/v1/tables/{tableid}", { params: { path: { tableid: 1 } } });
  if (table?.data.Game === "poker") return table.data.Board[0].Code;
  // @ts-expect-error: only hold'em has a board
  return table?.data.Board;
}
