// Sends each request of the person to Python, and draws the scene that comes back. It holds no rules.

import { $, make, percent, words } from "./dom.js";
import { drawBoard, forgetLastPiece, onChoice, restingPlace } from "./input.js";
import { forgetLink, link, linkTo } from "./link.js";
import { reviewed } from "./review.js";
import { Save, readSettings, writeSettings } from "./save.js";
import { TABLES } from "./words.js";

const BOT_PAUSE = 1000; // Milliseconds.
const SLOW_LOAD = 20_000;

const worker = new Worker("worker.js", { type: "module" });
const unanswered = []; // For each request, the save that was open when it was sent.
let scene, botTimer;
let save, sceneSave; // The save that is open, and the one that the scene belongs to.
let linkStep; // What to do about the link, once Python has opened the table's game.
let notice = "loading"; // The phrase that stands in place of the game, if any does.

// Requests

function ask(request) {
  unanswered.push(save);
  $("main").ariaBusy = true;
  worker.postMessage({ ...request, lang: $("lang").value, you: words().you });
}

const call = (...methodAndArguments) => ask({ call: methodAndArguments });
const randomSeed = () => String(Math.floor(Math.random() * 1e9));

// Go on with the game of the chosen table, or deal its first one.
function openTable() {
  const table = $("table").value;
  save = new Save(table);
  forgetLastPiece();
  ask({ game: save.game ?? { table, seed: link.seed || randomSeed() }, saveBroken: save.broken });
}

function deal(seed, { isNew }) {
  const table = $("table").value;
  save = new Save(table, { isNew });
  forgetLastPiece();
  scrollTo(0, 0);
  ask({ game: { table, seed } });
}

// Replace the table's game. With a phrase, ask the person first.
function offerDeal(seed, phrase) {
  const replace = () => {
    $("confirm").close();
    if (seed !== link.seed) forgetLink();
    deal(seed, { isNew: true });
  };
  if (!phrase) return replace();
  $("question").dataset.word = phrase;
  drawWords();
  $("drop").onclick = replace;
  $("confirm").showModal();
}

// Until Python answers, the scene may still be that of a game that the person has left.
const mayBeInProgress = () => save !== sceneSave || save.outdated || (scene.ply > 0 && !scene.results);

const newGame = (seed) => offerDeal(seed, !notice && mayBeInProgress() ? "dropForNew" : null);

function keepGame() {
  $("confirm").close();
  if (link.seed !== scene.save.seed) forgetLink();
}

// A link's game is shown in place of one that has no move. Any other game stays, and the person is
// asked about it only at the table that the link has opened.
function followLink({ mayAsk }) {
  if (!link.seed || link.seed === scene.save.seed) return;
  if (!scene.ply) deal(link.seed, { isNew: false });
  else if (mayAsk) offerDeal(link.seed, "dropForLink");
}

function begin() {
  const { lang, fast, table } = readSettings();
  $("lang").value = lang;
  $("fast").checked = fast;
  $("table").append(...TABLES.map((name) => new Option("", name)));
  $("table").value = link.table ?? table;
  linkStep = { mayAsk: true };
  openTable();
}

const saveSettings = () => writeSettings({ lang: $("lang").value, fast: $("fast").checked, table: $("table").value });

worker.onerror = () => fail("notLoaded", "worker.js");
worker.onmessage = ({ data }) => {
  if (data.notLoaded) return fail("notLoaded", data.notLoaded);
  const itsSave = unanswered.shift();
  if (data.broken) return fail("broken", data.broken);
  const before = scene;
  scene = data.scene;
  sceneSave = itsSave;
  sceneSave.update(scene.save);
  saveSettings();
  notice = null;
  drawNotice();
  draw(before, data.saveLost);
  goOn();
  $("main").ariaBusy = unanswered.length > 0;
};

// Do what needs no click: show what another tab has played, follow a link, review a finished game,
// or let the bots move. A hidden tab waits, so that it does not move in the game of a visible one.
function goOn() {
  if (notice || unanswered.length || document.hidden) return;
  if (save.outdated) return openTable();
  if (linkStep) followLink(linkStep);
  linkStep = null;
  if (unanswered.length) return;
  if (scene.results) {
    if (!scene.results.review) call("judge");
  } else if (!scene.due) {
    botTimer ??= setTimeout(letBotsMove, $("fast").checked ? 0 : BOT_PAUSE);
  }
}

function letBotsMove() {
  botTimer = null;
  call("let_bots_move", $("fast").checked);
}

function fail(phrase, detail) {
  if (notice === phrase) return; // The first failure is the cause of the rest.
  notice = phrase;
  $("detail").textContent = detail;
  drawNotice();
}

// Drawing

const mayChoosePiece = () => Object.keys(scene.choices).length > 0;

function drawWords() {
  document.documentElement.lang = $("lang").value;
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = words()[each.dataset.word];
  for (const each of document.querySelectorAll("[data-label]")) each.ariaLabel = words()[each.dataset.label];
  for (const option of $("table").options) option.text = words().tables[option.value];
  drawNotice();
}

function drawNotice() {
  $("notice").hidden = !notice;
  $("main").hidden = Boolean(notice);
  $("table").disabled = $("new").disabled = Boolean(notice) && notice !== "broken";
  $("problem").textContent = words()[notice] ?? "";
  $("waiting").hidden = notice !== "loading" && notice !== "slow";
  $("retry").hidden = notice === "loading";
}

function draw(before, saveLost) {
  const playing = document.activeElement.closest("#board, #actions, #results");
  const changed = (part) => JSON.stringify(scene[part]) !== JSON.stringify(before?.[part]);
  const redrawn = changed("picture") || changed("choices");
  if (redrawn) drawBoard(scene.picture, scene.choices);
  drawStatus(saveLost);
  drawButtons();
  drawResults();
  drawOdds();
  drawRules();
  drawSeed();
  if (changed("feed")) {
    $("feed").replaceChildren(...scene.feed.map((line) => make("li", {}, line)).reverse());
    $("feed").scrollTop = 0;
  }
  if (playing && redrawn) placeForFocus().focus({ preventScroll: true });
}

// Only a forced roll gets the focus by itself, so that an Enter too many never makes a choice.
function placeForFocus() {
  if (scene.results) return $("to-results").offsetParent ? $("to-results") : $("results");
  const choice = mayChoosePiece() || scene.buttons.filter(({ legal }) => legal).length > 1;
  return choice ? restingPlace() : $("actions").firstChild;
}

function status() {
  const { results, due, mover, game } = scene;
  if (results?.won) return words().youWin;
  if (results) return results.winner ? words().wins(results.winner) : words().nobodyWins;
  if (!due) return words().moving(mover);
  return mayChoosePiece() ? words().choose[game] : words().yourMove(mover);
}

function drawStatus(saveLost) {
  const warning = saveLost ? words().saveLost : scene.refusal;
  $("status").textContent = status();
  $("note").textContent = warning ?? scene.recap ?? scene.rules[0];
  $("note").classList.toggle("warning", Boolean(warning));
}

// A button keeps its place all game. Out of turn it is dim, and a press on it is told why.
function drawButtons() {
  const row = $("actions");
  while (row.children.length > scene.buttons.length) row.lastChild.remove();
  scene.buttons.forEach(({ text, label, legal, poison, risk }, index) => {
    const button = row.children[index] ?? row.appendChild(make("button", { className: index ? "" : "first" }));
    button.dataset.action = text;
    button.ariaDisabled = !legal;
    button.onclick = () => call("submit", text, scene.ply);
    button.replaceChildren(label);
    if (poison) button.append(make("small", {}, words()[risk](percent(poison, 0))));
  });
}

function drawResults() {
  const { results } = scene;
  $("actions").hidden = $("legend").hidden = Boolean(results);
  $("results").hidden = $("to-results").hidden = !results;
  for (const part of ["ending", "places", "review"]) $(part).replaceChildren();
  if (!results) return;
  $("ending").textContent = results.ending;
  $("places").append(...results.places.map(([value, name]) => make("li", { value }, name)));
  $("play-on").hidden = !results.paused;
  $("review").append(...results.review ? reviewed(results.review) : [make("p", {}, words().reviewing)]);
}

function drawOdds() {
  $("odds").replaceChildren(...scene.odds.map(([name, value]) => make("label", {},
    make("span", {}, name ?? words().nobody), make("progress", { value }), make("output", {}, percent(value)))));
}

function drawRules() {
  const [goal, ...rules] = scene.rules;
  document.title = $("title").textContent = scene.title;
  $("goal").textContent = goal;
  $("how").replaceChildren(...rules.map((line) => make("li", {}, line)));
  $("legend").textContent = words().legend[scene.game];
  $("keys").hidden = !(scene.game in words().choose);
}

function drawSeed() {
  $("seed").textContent = words().seed(scene.save.seed);
  $("link").href = linkTo(scene.save);
}

$("table").onchange = () => {
  if (link.table) forgetLink();
  linkStep = { mayAsk: false };
  openTable();
};
$("new").onclick = $("again").onclick = () => newGame(randomSeed());
$("replay").onclick = $("restart").onclick = () => newGame(scene.save.seed);
$("keep").onclick = $("confirm").oncancel = keepGame;
$("lang").onchange = () => {
  drawWords();
  ask({});
};
$("fast").onchange = saveSettings;
$("play-on").onclick = () => {
  scrollTo(0, 0);
  call("play_on");
};
$("to-results").onclick = () => {
  $("results").scrollIntoView();
  $("results").focus();
};
$("retry").onclick = () => location.reload();
onstorage = document.onvisibilitychange = goOn;
onChoice((slot) => call("choose", slot, scene.ply));
setTimeout(() => {
  if (notice === "loading") notice = "slow";
  drawNotice();
}, SLOW_LOAD);

$("no-script").remove();
begin();
drawWords();
