// Plays a round of each game with the client of openapi-generator's `typescript-fetch`, which the test puts in `client/`.
import * as api from "./client";

declare const process: { argv: string[] };

let token = "";
const configuration = new api.Configuration({ basePath: process.argv[2], accessToken: () => token });
const players = new api.PlayersApi(configuration);
const lobby = new api.LobbyApi(configuration);
const sandbox = new api.SandboxApi(configuration);
const tablename = "Typed table";

function check(fact: boolean, what: string) {
  if (!fact) throw new Error(`Not true: ${what}`);
}

async function signUp(username: string): Promise<api.Login> {
  const loginBody = { username, password: "Secret#123" };
  await players.register({ playerDTO: { ...loginBody, firstname: "First", lastname: "Last", mail: "a@example.com" } });
  return (await players.login({ loginBody })).data;
}

async function blackjack(playerid: number): Promise<number | null> {
  const game = new api.BlackjackApi(configuration);
  const tableid = (await game.blackjackCreateTable({ playerid, tablename, decks: 2 })).data.table.id;
  await game.blackjackJoin({ playerid, tableid });
  await sandbox.sandboxScript({ tableid, scriptBody: { cards: ["Th", "9d", "5s", "9c", "5h"] } });
  check((await game.blackjackBet({ playerid, coins: 10 })).error === null, "a bet has no error");
  check((await game.blackjackHit({ playerid })).data.card.value === 5, "the card is a five");
  await game.blackjackStand({ playerid });
  return (await game.blackjackRefresh({ playerid })).data.players[0].winMoney;
}

async function craps(playerid: number): Promise<number | null> {
  const game = new api.CrapsApi(configuration);
  const tableid = (await game.crapsCreateTable({ playerid, tablename, odds: 10 })).data.table.id;
  await game.crapsJoin({ playerid, tableid });
  await sandbox.sandboxScript({ tableid, scriptBody: { dice: [[3, 4]] } });
  const { you } = (await game.crapsBetByPost({ playerid, coins: 5, on: "pass" })).data;
  check(you!.actions.some((each) => each.action === "remove" && each.betId > 0), "the bet can be removed");
  check(you!.actions.some((each) => each.action === "bet" && each.on === "field"), "the field is open");
  return (await game.crapsRoll({ playerid })).data.players[0].winMoney;
}

async function poker(ann: api.Login, bob: api.Login): Promise<number> {
  const game = new api.PokerApi(configuration);
  const created = await game.pokerCreateTable({ playerid: ann.id, tablename, smallBlind: 1, bigBlind: 2 });
  for (const player of [ann, bob]) {
    token = player.token;
    await game.pokerJoin({ playerid: player.id, tableid: created.data.table.id });
  }
  const view = (await game.pokerDeal({ playerid: bob.id })).data;
  check(view.deadline instanceof Date && view.players[1].cards[0].code.length === 2, "the hand is dealt");
  const first = view.toAct === ann.id ? ann : bob;
  token = first.token;
  return Math.max(...(await game.pokerFold({ playerid: first.id })).data.players.map((each) => each.winMoney!));
}

async function main() {
  const [ann, bob] = [await signUp("typescript-ann"), await signUp("typescript-bob")];
  token = ann.token;
  const wins = [await blackjack(ann.id), await craps(ann.id), await poker(ann, bob)];
  for (const { id: tableid, game } of (await lobby.tables({ limit: 3 })).data.tables) {
    const view = (await lobby.watch({ tableid })).data;
    check(view.you === null && (view.game !== "craps" || view.dice!.join() === "3,4"), "a spectator sees the table");
    check((await lobby.rounds({ tableid })).data.rounds[0].game === game, "the round is recorded");
  }
  const refusal: api.ResponseError = await lobby.watch({ tableid: 0 }).catch((error) => error);
  console.log([...wins, api.ModelErrorFromJSON(await refusal.response.json()).status].join(" "));
}

// Types that let anything through would compile too, so these mistakes must not.
export function mistakes(game: api.CrapsApi, view: api.BlackjackView): number {
  // @ts-expect-error: no such bet
  game.crapsBet({ playerid: 1, coins: 5, on: "red" });
  // @ts-expect-error: it may be null
  return view.roundId;
}

main();
