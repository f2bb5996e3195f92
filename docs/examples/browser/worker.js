// Python runs here, off the page's thread, so that a slow solver never freezes the page.

// When a download fails, Pyodide only logs it and waits for ever. So watch each one to its end.
const plainFetch = fetch;
self.fetch = async (address, options) => {
  try {
    const response = await plainFetch(address, options);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Response(await response.blob(), response);
  } catch (error) {
    postMessage({ notLoaded: `${address}: ${error.message}` });
    throw error;
  }
};

async function load() {
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  const [python, wheels] = await Promise.all([
    loadPyodide(),
    fetch("wheels.json").then((response) => response.json()),
  ]);
  await python.loadPackage(wheels.map((path) => new URL(path, location).href));
  for (const name of ["table.py", "narrator.py", "summary.py", "scene.py"]) {
    python.FS.writeFile(name, await (await fetch(name)).text());
  }
  return python.runPython(`
import json
from scene import Scene
from table import Table
Table, lambda table, lang, you: json.dumps(Scene(table, lang, you).data())
`).toJs({ depth: 1 });
}

const loaded = load();
loaded.catch((error) => postMessage({ notLoaded: String(error) }));
let table;

// Deal a game, and take up its record if it has one. Return whether that was readable.
function open(Table, { table: name, seed, record, playingOn }) {
  const old = table;
  table = Table(name, seed);
  old?.destroy();
  return !record || table.resume(record, playingOn);
}

// A request opens a game, calls a method of the table, or neither. Its answer is the new scene.
onmessage = async ({ data: { game, saveBroken, call, lang, you } }) => {
  const [Table, show] = await loaded;
  try {
    const saveLost = (game && !open(Table, game)) || saveBroken;
    if (call) table[call[0]](...call.slice(1));
    postMessage({ scene: JSON.parse(show(table, lang, you)), saveLost });
  } catch (error) {
    postMessage({ broken: String(error) });
  }
};
