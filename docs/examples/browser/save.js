// The save in the browser's storage. Anything may lie there, so each part is checked.

import { WORDS } from "./words.js";

const KEY = "dicegames";
const STORES = ["sessionStorage", "localStorage"]; // A tab's own game comes before another tab's.

function readText() {
  try {
    return STORES.map((store) => window[store].getItem(KEY)).find(Boolean);
  } catch {
    return null; // Storage is forbidden.
  }
}

function parse(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

// Return the settings, with defaults for bad ones, and the game if it is there. Python checks
// the game's record.
export function readSave() {
  const text = readText();
  const { lang, fast, table, seed, record, playingOn } = parse(text);
  const [languages, tables] = [Object.keys(WORDS), Object.keys(WORDS.en.tables)];
  const whole = tables.includes(table) && isText(seed) && isText(record);
  return {
    lang: [lang, navigator.language.slice(0, 2), "en"].find((each) => languages.includes(each)),
    fast: fast === true,
    table: tables.includes(table) ? table : tables[0],
    game: whole ? { table, seed, record, playingOn: playingOn === true } : null,
    broken: Boolean(text) && !whole,
  };
}

const isText = (value) => typeof value === "string" && value !== "" && value.isWellFormed();

export function writeSave(save) {
  try {
    for (const store of STORES) window[store].setItem(KEY, JSON.stringify(save));
  } catch {
    // Storage is full or forbidden. The game goes on without it.
  }
}
