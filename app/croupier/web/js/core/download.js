// Saves a file from the API. A plain link would not carry the token, and so would lack the player's own cards.

import { send, unreachable } from "./api.js";

const RELEASE_MILLIS = 60_000;
// The last line of a file that the server could not finish. A proxy may pass such a file on as if it were whole.
const INCOMPLETE = /(^|\n)ERROR: this file is incomplete\..*\n$/;
const LAST_BYTES = 1000;

/** It may take any time, and stops when `signal` aborts. Resolves to false, and saves nothing, if the file is empty. */
export async function download(path, query, signal) {
  const response = await send(path, { query, signal });
  const file = await response.blob().catch(() => Promise.reject(unreachable()));
  if (!file.size) return false;
  if (INCOMPLETE.test(await file.slice(-LAST_BYTES).text())) throw new Error("The download was cut short. Try again");
  const [, name = query.format] = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/) ?? [];
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_MILLIS);
  return true;
}
