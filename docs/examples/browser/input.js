// Clicks, keys and the focus. One press makes one move, and a stray one makes no choice.

const ECHO_TIME = 500; // Milliseconds.
const ECHO_DISTANCE = 24; // Pixels.
const ARROWS = {
  ArrowLeft: [beside, -1], ArrowRight: [beside, 1], ArrowUp: [aboveOrBelow, -1], ArrowDown: [aboveOrBelow, 1],
};

const board = document.getElementById("board");
let lastPress; // Its time and place. A key presses at 0, 0.
let lastPiece; // The slot and outline of the card or coin that was chosen last.

// The second half of a double click lands on the table that the first half has changed, so its
// ply is right and the library cannot know. Stop it here, whatever has come under the pointer.
addEventListener("click", (event) => {
  if (!event.target.closest("button, [data-slot]")) return;
  const [x, y] = event.detail ? [event.clientX, event.clientY] : [0, 0];
  const time = performance.now();
  const echo = lastPress && time - lastPress.time < ECHO_TIME
    && Math.hypot(x - lastPress.x, y - lastPress.y) < ECHO_DISTANCE;
  if (echo || event.detail === 2) event.stopPropagation();
  else lastPress = { time, x, y };
}, { capture: true });

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" && key !== " ") {
    lastPress = null; // Whoever has moved the focus means the next press.
    if (key in ARROWS && !event.altKey && target.closest("#play")) moveFocus(event);
  } else if (event.repeat) {
    if (target.closest("button, #play, #results")) event.preventDefault();
  } else if (board.contains(target)) {
    event.preventDefault();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
});

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

// Left and right go row by row, as one reads, so that they reach every choice in any layout.
function beside(from, choices, step) {
  const { y, height } = choices[0].getBoundingClientRect();
  const row = (piece) => Math.floor((centre(piece)[1] - y) / height);
  const order = [...new Set([...choices, from])].sort((a, b) => row(a) - row(b) || centre(a)[0] - centre(b)[0]);
  return order[order.indexOf(from) + step];
}

// Up and down go to the nearest choice in that direction.
function aboveOrBelow(from, choices, step) {
  const [fromX, fromY] = centre(from);
  const ways = choices.map((choice) => {
    const [x, y] = centre(choice);
    const ahead = (y - fromY) * step;
    return { choice, ahead, length: ahead + 6 * Math.abs(x - fromX) }; // Prefer the same column.
  });
  return ways.filter(({ ahead }) => ahead > 10).sort((a, b) => a.length - b.length)[0]?.choice;
}

// From outside the picture, any arrow leads to the choice that Tab would reach.
function moveFocus(event) {
  const choices = [...board.querySelectorAll("[role=button]")];
  if (!choices.length) return;
  event.preventDefault();
  if (!event.target.closest("svg")) return tabStop().focus();
  const [find, step] = ARROWS[event.key];
  find(event.target, choices, step)?.focus();
}

// Tab stops at only one card or coin, so that the buttons after the picture are near.
const tabStop = () => board.querySelector("[tabindex='0']");

board.addEventListener("focusin", ({ target }) => {
  if (!target.matches("[role=button]")) return;
  tabStop().tabIndex = -1;
  target.tabIndex = 0;
});

export function onChoice(choose) {
  board.onclick = ({ target }) => {
    const piece = target.closest("[data-slot]");
    if (!piece) return;
    const slot = Number(piece.dataset.slot);
    const { x, y, width, height } = piece.getBBox();
    lastPiece = { slot, outline: { x, y, width, height, transform: piece.getAttribute("transform") } };
    choose(slot);
  };
}

// Show a picture, and make a button of each card or coin that may be chosen.
export function drawBoard(picture, choices) {
  board.innerHTML = picture;
  const svg = board.firstChild;
  svg.querySelector(":scope > title").remove(); // It would pop up wherever the pointer rests.
  const pieces = [...svg.querySelectorAll("[data-slot]")];
  const offered = pieces.filter(({ dataset }) => dataset.slot in choices);
  const fromLastPiece = ({ dataset }) => dataset.slot >= lastPiece?.slot;
  const stop = offered.find(fromLastPiece) ?? offered[0];
  for (const piece of offered) {
    piece.setAttribute("role", "button");
    piece.setAttribute("aria-label", choices[piece.dataset.slot]);
    piece.tabIndex = piece === stop ? 0 : -1;
  }
  // The focus rests where the last piece lay: Enter does nothing there, and Tab goes on from it.
  const next = pieces.find(fromLastPiece);
  if (lastPiece && Number(next?.dataset.slot) !== lastPiece.slot) {
    const rest = document.createElementNS(svg.namespaceURI, "rect");
    const attributes = { ...lastPiece.outline, id: "rest", fill: "none", tabindex: -1 };
    for (const [name, value] of Object.entries(attributes)) rest.setAttribute(name, value);
    if (next) next.before(rest);
    else svg.append(rest);
  }
}

export const restingPlace = () => document.getElementById("rest") ?? board;

export function forgetLastPiece() {
  lastPiece = null;
}
