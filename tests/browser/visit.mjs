// Plays in two tabs, with links and Back, and prints what the page showed, as JSON. It is one
// visit, because each load of the page takes seconds.

import puppeteer from "puppeteer-core";

const [browserName, executablePath, address, ...args] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: browserName, executablePath, args, timeout: 120_000 });
const ROLL = "[data-action=roll]";
const seen = { faults: [] };
let page;

// Wait for the person's turn or the review. That of four players is slow, so their places will do.
const settle = () => page.waitForFunction(() => {
  const $ = (selector) => document.querySelector(selector);
  if ($("#table").value === "tower-four" && $("#places li")) return true;
  return $("#main[aria-busy=false] :is(#costly, #board [role=button], #actions [aria-disabled=false])");
}, { polling: "mutation" });

async function openTab(query) {
  page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  page.on("console", (log) => log.type() === "error" && seen.faults.push(log.text()));
  page.on("pageerror", (error) => seen.faults.push(error.message));
  await page.goto(address + query);
  await settle();
  return page;
}

async function click(selector) {
  await page.keyboard.press("Shift"); // After a key, a quick click is not taken for a double one.
  await page.click(selector);
  await settle();
}

async function select(selector, value) {
  await page.select(selector, value);
  await settle();
}

// Fix the seed of the next new game, so that it is a short one.
const nextSeed = (seed) => page.evaluate((seed) => void (Math.random = () => (seed + 0.5) / 1e9), seed);

const look = () => page.evaluate(() => ({
  seed: document.querySelector("#seed").textContent.split(" ").at(-1),
  moves: document.querySelectorAll("#feed li").length,
  places: document.querySelectorAll("#places li").length,
  over: !document.querySelector("#results").hidden,
  asked: document.querySelector("#confirm").open,
}));

async function rollUntil(done) {
  while (!done(await look())) await click(ROLL);
  return look();
}

async function playDuel() {
  const read = (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent));
  for (const selector of [ROLL, ROLL, "#new", "#keep", ROLL, ROLL]) await click(selector);
  for (const key of ["Tab", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  const focus = await page.evaluate(() => document.activeElement.ariaLabel);
  await click("[data-slot='0']");
  return { focus, status: await read("#status"), odds: await read("#costly td") };
}

// Go back from the rules to the address of the link, and switch the language.
async function goBack(lang) {
  await page.evaluate(() => new Promise((done) => {
    addEventListener("popstate", done);
    history.back();
  }).then(() => {}));
  await select("#lang", lang);
  return look();
}

try {
  const first = await openTab("?table=crawl&seed=12");
  await click("#fast");
  await click("#to-rules");
  await nextSeed(7);
  await select("#table", "duel");
  seen.played = await playDuel();
  seen.duel = await look();
  seen.duelAfterBack = await goBack("ru");

  await nextSeed(466);
  await select("#table", "tower-four");
  seen.race = await rollUntil(({ over }) => over);
  await select("#table", "tower");

  await openTab("?seed=99");
  await select("#table", "tower-four");
  seen.raceAfterLink = await look();

  await select("#table", "tower");
  await nextSeed(1);
  await click("#new");
  seen.otherTab = await rollUntil(({ moves }) => moves >= 12);
  await page.close();
  page = first;
  await page.bringToFront();
  await select("#lang", "en");
  seen.idleTabAfterLanguage = await look();
  await page.reload();
  await settle();
  seen.idleTabAfterReload = await look();
  console.log(JSON.stringify(seen));
} finally {
  await browser.close();
}
