// A view gives the muted and the banned by id alone. The standings name those whom no recent event does.

import { get } from "../core/api.js";
import { isHost } from "./host-panel.js";

/** Resolves once `log` has learnt what it can. Whoever has finished no round here stays unnamed. */
export async function learnAbsentNames(view, log) {
  const unnamed = [...view.Muted, ...view.Banned].filter((id) => !log.nameOf(id));
  if (!isHost(view) || !unnamed.length) return;
  const { standings } = await get(`/tables/${view.Table.Id}/standings`);
  log.learnNames({ Players: standings.filter(({ Id }) => unnamed.includes(Id)) }, []);
}
