// Elements, phrases and numbers, in the language that the person has chosen.

import { WORDS } from "./words.js";

export const $ = (id) => document.getElementById(id);
export const words = () => WORDS[$("lang").value];

export function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

const format = (number, digits, options) => number.toLocaleString($("lang").value, {
  minimumFractionDigits: digits, maximumFractionDigits: digits, ...options,
});
export const percent = (chance, digits = 1) => format(chance, digits, { style: "percent", signDisplay: "negative" });
export const points = (change) => format(100 * change, 1, { signDisplay: "exceptZero" });
