// The link in the address: ?table=duel&seed=7. It is read once, when the page loads, because Back
// and Forward can bring an old address back.

import { TABLES } from "./words.js";

const query = new URLSearchParams(location.search);

export const link = { table: TABLES.find((table) => table === query.get("table")), seed: query.get("seed") };
export const linkTo = ({ table, seed }) => `?${new URLSearchParams({ table, seed })}`;

// Take the link out of the address too, so that a reload does not go back to its game.
export function forgetLink() {
  link.table = link.seed = null;
  const address = new URL(location);
  for (const name of ["table", "seed"]) address.searchParams.delete(name);
  history.replaceState(null, "", address);
  onpopstate = forgetLink;
}
