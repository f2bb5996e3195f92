// Plays one duel with the mouse and the keys, and prints what the page showed, as JSON.

import puppeteer from "puppeteer-core";

const [executablePath, address] = process.argv.slice(2);
const firefox = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
try {
  const page = await firefox.newPage();
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on("console", (log) => log.type() === "error" && faults.push(log.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  const read = (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent));

  // Wait for the person's turn, and for longer than a double click takes.
  async function click(selector) {
    await page.waitForSelector("#main[aria-busy=false]");
    await new Promise((done) => setTimeout(done, 600));
    await (await page.waitForSelector(selector)).click();
  }

  const roll = () => click("[data-action=roll][aria-disabled=false]");
  await page.goto(`${address}?table=duel&seed=7`);
  await click("#fast");
  await roll();
  await roll();
  await click("#new");
  await click("#confirm[open] #keep");
  await roll();
  await roll();
  await page.waitForSelector("#board [role=button]");
  for (const key of ["Tab", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  const focus = await page.evaluate(() => document.activeElement.ariaLabel);
  await click("[data-slot='0']");
  await page.waitForSelector("#costly");
  console.log(JSON.stringify({ focus, status: await read("#status"), odds: await read("#costly td"), faults }));
} finally {
  await firefox.close();
}
