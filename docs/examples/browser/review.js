// Draws the review of a finished game, from the data of summary.py.

import { make, percent, points, words } from "./dom.js";

const heading = (text) => make("h3", {}, text);
const change = (size) => make("b", { className: { "+": "gain", "-": "loss" }[points(size)[0]] ?? "" }, points(size));
const row = (name, ...cells) => make("tr", {},
  make("th", { scope: "row" }, name), ...cells.map((cell) => make("td", {}, cell)));
const line = (size, text, name = "li") => make(name, {}, change(size), make("span", {}, text));
const list = (id, ...lines) => make("ol", { id, className: "changes" }, ...lines);

function totals({ start, luck, choices, end }) {
  return [
    heading(words().yourChance),
    make("table", { id: "totals" },
      row(words().atStart, percent(start)),
      row(words().luck, change(luck)),
      row(words().choices, change(choices)),
      row(words().atEnd, percent(end))),
    make("small", {}, words().unit),
  ];
}

function choice({ move, situation, change, chosen, better }, names) {
  const option = (phrase, { label, odds }) => row(phrase(label ?? words().anyCoin), ...odds.map((each) => percent(each)));
  const columns = [words().chanceAfter, ...names].map((name) => make("th", { scope: "col" }, name));
  return make("li", {},
    line(change, [words().move(move), ...situation].join(". ") + ".", "p"),
    make("table", {}, make("tr", {}, ...columns), option(words().chosen, chosen), option(words().better, better)));
}

function choices({ chose, flawless, costly, otherChoices, names }) {
  if (!costly.length) {
    const phrase = !chose ? "noChoice" : flawless ? "flawless" : "nearlyFlawless";
    return [heading(words().choices), make("p", { id: "costly" }, words()[phrase])];
  }
  return [
    heading(words().costly),
    make("ol", { id: "costly" }, ...costly.map((each) => choice(each, names))),
    list("other-choices", line(otherChoices, words().otherChoices)),
    make("small", {}, words().whatIsBetter),
  ];
}

function luck(review) {
  const lists = ["lucky", "unlucky"].filter((kind) => review[kind].length).flatMap((kind) => [
    heading(words()[kind]),
    list(kind, ...review[kind].map(({ move, text, luck }) => line(luck, `${words().move(move)}. ${text}`))),
  ]);
  return [...lists, list("other-luck", line(review.otherLuck, words().otherLuck))];
}

export const reviewed = (review) => [...totals(review.totals), ...choices(review), ...luck(review)];
