// Sends each wish of the person to Python, and draws the scene that comes back. It holds no rules.

import { drawBoard, forgetLastPiece, onChoice, restingPlace } from "./input.js";
import { readSave, writeSave } from "./save.js";
import { WORDS } from "./words.js";

const BOT_PAUSE = 1000; // Milliseconds.
const SLOW_LOAD = 20_000;

const $ = (id) => document.getElementById(id);
const words = () => WORDS[$("lang").value];
const worker = new Worker("worker.js", { type: "module" });
let scene, botTimer, saveBroken;
let unanswered = 0;
let notice = "loading"; // The phrase that stands in place of the game, if any does.

function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

const format = (number, options) => number.toLocaleString($("lang").value, options);
const percent = (chance, minimumFractionDigits) => format(chance, { style: "percent", minimumFractionDigits });
const points = (change) => format(100 * change, { maximumSignificantDigits: 2, signDisplay: "always" });

// Requests

function ask(request) {
  unanswered += 1;
  $("main").ariaBusy = true;
  worker.postMessage({ ...request, lang: $("lang").value, you: words().you });
}

const call = (...methodAndArguments) => ask({ call: methodAndArguments });
const seedInAddress = () => new URLSearchParams(location.search).get("seed");

function deal() {
  forgetLastPiece();
  ask({ game: { table: $("table").value, seed: seedInAddress() || String(Math.random()) } });
}

// The address loses its seed, or a reload would go back to that game.
function dealAtRandom() {
  const address = new URL(location);
  address.searchParams.delete("seed");
  history.replaceState(null, "", address);
  scrollTo(0, 0);
  deal();
}

// Go on with the saved game, unless the address asks for another seed.
function begin() {
  const { lang, fast, table, game, broken } = readSave();
  $("lang").value = lang;
  $("fast").checked = fast;
  $("table").append(...Object.keys(words().tables).map((name) => new Option("", name)));
  $("table").value = table;
  saveBroken = broken;
  if (game && (!seedInAddress() || seedInAddress() === game.seed)) ask({ game });
  else deal();
}

const save = () => writeSave({ ...scene.save, lang: $("lang").value, fast: $("fast").checked });

worker.onerror = () => fail("notLoaded", "worker.js");
worker.onmessage = ({ data }) => {
  if (data.notLoaded) return fail("notLoaded", data.notLoaded);
  unanswered -= 1;
  if (data.broken) return fail("broken", data.broken);
  const before = scene;
  scene = data.scene;
  notice = null;
  drawNotice();
  draw(before, data.saveLost || (saveBroken && !before));
  save();
  if (scene.results) {
    if (!scene.results.review && !unanswered) call("judge");
  } else if (!scene.due && !unanswered) {
    botTimer ??= setTimeout(letBotsMove, $("fast").checked ? 0 : BOT_PAUSE);
  }
  $("main").ariaBusy = unanswered > 0;
};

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
  $("note").textContent = warning ?? scene.recap ?? words().goal[scene.game];
  $("note").classList.toggle("warning", Boolean(warning));
}

// A button keeps its place all game. Out of turn it is dim, and a press on it is told why.
function drawButtons() {
  const row = $("actions");
  while (row.children.length > scene.buttons.length) row.lastChild.remove();
  scene.buttons.forEach(({ text, label, legal, poison, deadly }, index) => {
    const button = row.children[index] ?? row.appendChild(make("button", { className: index ? "" : "first" }));
    button.dataset.action = text;
    button.ariaDisabled = !legal;
    button.onclick = () => call("submit", text, scene.ply);
    button.replaceChildren(label);
    if (poison) button.append(make("small", {}, words()[deadly ? "deadly" : "poison"](percent(poison, 0))));
  });
}

function drawResults() {
  const { results } = scene;
  $("actions").hidden = Boolean(results);
  $("results").hidden = $("to-results").hidden = !results;
  for (const part of ["ending", "places", "review"]) $(part).replaceChildren();
  if (!results) return;
  $("ending").textContent = results.ending;
  $("places").append(...results.places.map(([value, name]) => make("li", { value }, name)));
  $("play-on").hidden = !results.paused;
  $("review").append(...results.review ? reviewed(results.review) : [make("p", {}, words().reviewing)]);
}

function reviewed(review) {
  const row = ({ move, text, best, change }) => make("li", {},
    make("b", { className: change < 0 ? "loss" : "" }, points(change)),
    make("span", {}, `${words().move(move)}. ${text}`,
      best === undefined ? "" : make("small", {}, words().better(best ?? words().anyCoin))));
  const list = (kind) => review[kind].length
    ? [make("h3", {}, words()[kind]), make("ol", { id: kind }, ...review[kind].map(row))]
    : [];
  const flawless = review.chose && !review.costly.length
    ? [make("h3", {}, words().costly), make("p", {}, words().flawless)]
    : [];
  const units = `${words().luckUnit} ${review.costly.length ? words().costUnit : ""}`;
  return [...flawless, ...["costly", "lucky", "unlucky"].flatMap(list), make("small", {}, units)];
}

function drawOdds() {
  $("odds").replaceChildren(...scene.odds.map(([name, value]) => make("label", {},
    make("span", {}, name ?? words().nobody), make("progress", { value }), make("output", {}, percent(value, 1)))));
}

function drawRules() {
  const { how, special, goal, choose, keys } = words();
  const lines = [...how[scene.game], special[scene.save.table], scene.game in choose && keys];
  document.title = $("title").textContent = scene.title;
  $("goal").textContent = goal[scene.game];
  $("how").replaceChildren(...lines.filter(Boolean).map((line) => make("li", {}, line)));
}

$("table").onchange = deal;
$("new").onclick = $("again").onclick = dealAtRandom;
$("lang").onchange = () => {
  drawWords();
  ask({});
};
$("fast").onchange = save;
$("play-on").onclick = () => {
  scrollTo(0, 0);
  call("play_on");
};
$("to-results").onclick = () => {
  $("results").scrollIntoView();
  $("results").focus();
};
$("retry").onclick = () => location.reload();
onChoice((slot) => call("choose", slot, scene.ply));
setTimeout(() => {
  if (notice === "loading") notice = "slow";
  drawNotice();
}, SLOW_LOAD);

$("no-script").remove();
begin();
drawWords();
