// The settings, and one game for each table, in the browser's storage. Anything may lie there, so
// each part is checked.

import { TABLES, WORDS } from "./words.js";

const SETTINGS = "dicegames";
const STORES = ["sessionStorage", "localStorage"]; // This tab's own, and the one that all tabs share.
const unstored = new Map(); // It keeps the games until a reload if storage is full or forbidden.

const keyOf = (table) => `dicegames/${table}`;
const isText = (value) => typeof value === "string" && value !== "" && value.isWellFormed();

function inStore(name, use) {
  try {
    return use(window[name]);
  } catch {
    return null; // Storage is full or forbidden. The game goes on without it.
  }
}

const inEachStore = (use) => STORES.map((name) => inStore(name, use));
const read = (key) => unstored.get(key) ?? inEachStore((store) => store.getItem(key)).find(Boolean);

// A tab keeps a copy of its own only if the shared store refuses the game.
function writeGame(key, text) {
  unstored.set(key, text);
  inStore("sessionStorage", (store) => store.setItem(key, text));
  inStore("localStorage", (store) => {
    store.setItem(key, text);
    unstored.delete(key);
    sessionStorage.removeItem(key);
  });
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

export function writeSettings(settings) {
  inEachStore((store) => store.setItem(SETTINGS, JSON.stringify(settings)));
}

// A table's stored game, from the moment when the page opens or deals a game there. Only a move or
// a game that the person asked for (`isNew`) replaces it, and only if no other tab has changed it.
export class Save {
  #key;
  #stored; // The text that was last read or written.
  #shown; // The text of the game in the last scene.
  #isNew;

  constructor(table, { isNew = false } = {}) {
    this.#key = keyOf(table);
    this.#stored = read(this.#key);
    this.#isNew = isNew;
    const { seed, record, playingOn } = parse(this.#stored);
    const whole = isText(seed) && isText(record); // Python checks the record.
    this.game = whole ? { table, seed, record, playingOn: playingOn === true } : null;
    this.broken = Boolean(this.#stored) && !whole;
  }

  get outdated() {
    return read(this.#key) !== this.#stored;
  }

  // Take the game of each scene. One that differs from the scene before it has had a move.
  update(game) {
    const text = JSON.stringify(game);
    const due = this.#shown ? text !== this.#shown : this.#isNew || !this.#stored;
    this.#shown = text;
    if (!due || this.outdated) return;
    writeGame(this.#key, text);
    this.#stored = text;
  }
}

// The page of version 0.2.0 kept its one game among the settings. Copy it to its table's key. If
// the entry names no table, the first table reports a broken save.
inEachStore((store) => {
  const text = store.getItem(SETTINGS);
  const { table, record } = parse(text);
  const [known, first] = [TABLES.includes(table), keyOf(TABLES[0])];
  if (known && record !== undefined && !store.getItem(keyOf(table))) store.setItem(keyOf(table), text);
  if (!known && text && !store.getItem(first)) store.setItem(first, "{}");
});

// The page of version 0.3.0 wrote each game to both stores. Drop the tab's copy if it is the same,
// since it would hide the moves that other tabs make.
inStore("sessionStorage", (store) => {
  for (const key of TABLES.map(keyOf)) {
    if (store.getItem(key) === localStorage.getItem(key)) store.removeItem(key);
  }
});
