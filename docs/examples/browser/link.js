// The link in the address: ?table=duel&seed=7. Without a table, its seed is for every table.

import { TABLES } from "./words.js";

const parameter = (name) => new URLSearchParams(location.search).get(name);

export const linkedTable = () => TABLES.find((table) => table === parameter("table"));
export const linkedSeed = () => parameter("seed");
export const linkTo = ({ table, seed }) => `?${new URLSearchParams({ table, seed })}`;

// Take the link out of the address, so that a reload does not go back to its game.
export function forgetLink() {
  const address = new URL(location);
  for (const name of ["table", "seed"]) address.searchParams.delete(name);
  history.replaceState(null, "", address);
}
