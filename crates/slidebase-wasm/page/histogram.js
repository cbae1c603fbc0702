// Where a board stands among all that can be solved.

import { element, movesInWords, setText, setVariables } from "./dom.js";

/** @type {(count: number) => string} */
const figure = (count) => count.toLocaleString("en");

/** @type {(counts: readonly number[]) => number} */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/** @type {(counts?: readonly number[] | null, distance?: number | null) => void} */
export function drawHistogram(counts, distance) {
  element("standing").hidden = !counts;
  if (!counts) return;
  const tallest = Math.max(...counts);
  const radius = counts.length - 1;
  const bars = counts.map((count, moves) => {
    const bar = document.createElement("span");
    bar.title = `${movesInWords(moves)}: ${figure(count)}`;
    bar.classList.toggle("here", moves === distance);
    setVariables(bar, { height: `${(100 * count) / tallest}%` });
    return bar;
  });
  element("bars").replaceChildren(...bars);
  element("bars").ariaLabel =
    `Boards by distance, from 0 to ${radius} moves. The commonest is ${counts.indexOf(tallest)}.`;
  setText("radius", movesInWords(radius));
  setText("share", caption(counts, distance));
}

/** @type {(counts: readonly number[], distance?: number | null) => string} */
function caption(counts, distance) {
  const all = `the ${figure(sum(counts))} solvable boards`;
  if (!distance) return `The fewest moves for each of ${all}.`;
  // Rounded down, so that it never claims 100%.
  const percent = Math.floor((1000 * sum(counts.slice(0, distance))) / sum(counts)) / 10;
  const standing = percent > 0 ? `Harder than ${percent}%` : "Harder than under 0.1%";
  const peers = counts[distance] === 1 ? "Only this one takes" : `${figure(counts[distance])} take`;
  return `${standing} of ${all}. ${peers} ${movesInWords(distance)}.`;
}
