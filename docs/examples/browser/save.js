// The settings, and one game for each table, in the browser's storage. Anything may lie there, so
// each part is checked.

import { TABLES, WORDS } from "./words.js";

const SETTINGS = "dicegames";
const STORES = ["sessionStorage", "localStorage"]; // A tab's own game comes before another tab's.
const written = new Map(); // It keeps the games until a reload if storage is full or forbidden.

const keyOf = (table) => `dicegames/${table}`;
const isText = (value) => typeof value === "string" && value !== "" && value.isWellFormed();

function inEachStore(use) {
  return STORES.map((store) => {
    try {
      return use(window[store]);
    } catch {
      return null; // Storage is full or forbidden. The game goes on without it.
    }
  });
}

const read = (key) => written.get(key) ?? inEachStore((store) => store.getItem(key)).find(Boolean);

function write(key, value) {
  written.set(key, JSON.stringify(value));
  inEachStore((store) => store.setItem(key, written.get(key)));
}

function parse(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

// Return the settings, with defaults for bad ones.
export function readSettings() {
  const { lang, fast, table } = parse(read(SETTINGS));
  return {
    lang: [lang, navigator.language.slice(0, 2), "en"].find((each) => Object.keys(WORDS).includes(each)),
    fast: fast === true,
    table: TABLES.includes(table) ? table : TABLES[0],
  };
}

// Return a table's game if it has one, and whether its save is broken. Python checks the record.
export function readGame(table) {
  const text = read(keyOf(table));
  const { seed, record, playingOn } = parse(text);
  const whole = isText(seed) && isText(record);
  return {
    game: whole ? { table, seed, record, playingOn: playingOn === true } : null,
    broken: Boolean(text) && !whole,
  };
}

export function writeSave(game, settings) {
  write(keyOf(game.table), game);
  write(SETTINGS, { ...settings, table: game.table });
}

// The page of version 0.2.0 kept its one game among the settings. Copy it to its table's key. If
// the entry names no table, the first table reports a broken save.
inEachStore((store) => {
  const text = store.getItem(SETTINGS);
  const { table, record } = parse(text);
  const [known, first] = [TABLES.includes(table), keyOf(TABLES[0])];
  if (known && record !== undefined) store.setItem(keyOf(table), text);
  if (!known && text && !store.getItem(first)) store.setItem(first, "{}");
});
