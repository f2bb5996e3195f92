// Sends each request of the person to Python, and draws the scene that comes back. It holds no rules.

import { $, make, percent, words } from "./dom.js";
import { drawBoard, forgetLastPiece, onChoice, restingPlace } from "./input.js";
import { forgetLink, linkTo, linkedSeed, linkedTable } from "./link.js";
import { reviewed } from "./review.js";
import { readGame, readSettings, writeSave } from "./save.js";
import { TABLES } from "./words.js";

const BOT_PAUSE = 1000; // Milliseconds.
const SLOW_LOAD = 20_000;

const worker = new Worker("worker.js", { type: "module" });
let scene, botTimer;
let unanswered = 0;
let notice = "loading"; // The phrase that stands in place of the game, if any does.

// Requests

function ask(request) {
  unanswered += 1;
  $("main").ariaBusy = true;
  worker.postMessage({ ...request, lang: $("lang").value, you: words().you });
}

const call = (...methodAndArguments) => ask({ call: methodAndArguments });
const randomSeed = () => String(Math.floor(Math.random() * 1e9));

// Go on with the game of the chosen table, or deal its first one.
function openTable() {
  const table = $("table").value;
  const { game, broken } = readGame(table);
  forgetLastPiece();
  ask({ game: game ?? { table, seed: linkedSeed() || randomSeed() }, saveBroken: broken });
}

// Until Python answers, the scene may still be that of the table that the person has left.
const mayBeInProgress = () => scene.save.table !== $("table").value || (scene.ply > 0 && !scene.results);

// Replace the table's game. If that is in progress, ask the person first.
function offerDeal(seed, phrase) {
  const deal = () => {
    $("confirm").close();
    if (seed !== linkedSeed()) forgetLink();
    forgetLastPiece();
    scrollTo(0, 0);
    ask({ game: { table: $("table").value, seed } });
  };
  if (notice || !mayBeInProgress()) return deal();
  $("question").dataset.word = phrase;
  drawWords();
  $("drop").onclick = deal;
  $("confirm").showModal();
}

function keepGame() {
  $("confirm").close();
  if (linkedSeed() !== scene.save.seed) forgetLink();
}

function begin() {
  const { lang, fast, table } = readSettings();
  $("lang").value = lang;
  $("fast").checked = fast;
  $("table").append(...TABLES.map((name) => new Option("", name)));
  $("table").value = linkedTable() ?? table;
  openTable();
}

const save = () => writeSave(scene.save, { lang: $("lang").value, fast: $("fast").checked });

worker.onerror = () => fail("notLoaded", "worker.js");
worker.onmessage = ({ data }) => {
  if (data.notLoaded) return fail("notLoaded", data.notLoaded);
  unanswered -= 1;
  if (data.broken) return fail("broken", data.broken);
  const before = scene;
  scene = data.scene;
  notice = null;
  drawNotice();
  draw(before, data.saveLost);
  save();
  if (!unanswered) goOn();
  $("main").ariaBusy = unanswered > 0;
};

// Do what needs no click: deal the game of a link, review a finished game, or let the bots move.
function goOn() {
  if (linkedSeed() && linkedSeed() !== scene.save.seed) offerDeal(linkedSeed(), "dropForLink");
  if (unanswered) return;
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

function drawOdds() {
  $("odds").replaceChildren(...scene.odds.map(([name, value]) => make("label", {},
    make("span", {}, name ?? words().nobody), make("progress", { value }), make("output", {}, percent(value)))));
}

function drawRules() {
  const [goal, ...rules] = scene.rules;
  const legend = [words().legend[scene.game], scene.game in words().choose && words().keys];
  document.title = $("title").textContent = scene.title;
  $("goal").textContent = goal;
  $("how").replaceChildren(...rules.map((line) => make("li", {}, line)));
  $("legend").textContent = legend.filter(Boolean).join(" ");
}

function drawSeed() {
  $("seed").textContent = words().seed(scene.save.seed);
  $("link").href = linkTo(scene.save);
}

$("table").onchange = () => {
  if (linkedTable()) forgetLink();
  openTable();
};
$("new").onclick = $("again").onclick = () => offerDeal(randomSeed(), "dropForNew");
$("replay").onclick = $("restart").onclick = () => offerDeal(scene.save.seed, "dropForNew");
$("keep").onclick = $("confirm").oncancel = keepGame;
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
