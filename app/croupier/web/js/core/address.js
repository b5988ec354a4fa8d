// The query in the page's address. It lies in the fragment, which no browser sends, so no log holds a table's code.

import { withQuery } from "./api.js";

export const addressQuery = () => new URLSearchParams(location.hash.split("?")[1]);

/** Changes the address without opening the page anew. A null takes a parameter out. */
export function changeAddress(changes) {
  const query = { ...Object.fromEntries(addressQuery()), ...changes };
  history.replaceState(history.state, "", withQuery(location.hash.split("?")[0], query));
}

/** The code of a private table, less any punctuation that came along from the sentence in which its link stood. */
export function tableCode() {
  const typed = addressQuery().get("code");
  return typed?.match(/[\w-]+/)?.[0];
}

/** A link to another page of the same table. It passes the code on, so that a reload works there too. */
export const tableLink = (path) => withQuery(`#/${path}`, { code: tableCode() });
