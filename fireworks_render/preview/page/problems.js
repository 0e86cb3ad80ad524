// Showing the scene's errors over the picture, and its warnings just below the picture.

import { asSentence, byId, element, locationName } from "./common.js";

const shownIn = new Map();

// Someone who fills in a template has never seen its YAML, so its lines are not quoted.
export function showProblems(problems, quotesScene) {
  document.body.classList.toggle("broken", problems.length > 0);
  byId("problems").hidden = problems.length === 0;
  fill(byId("problems"), problems, quotesScene);
}

export function showWarnings(warnings, quotesScene) {
  fill(byId("warnings"), warnings, quotesScene);
}

// The elements are replaced only when the problems change, so that selected text stays selected.
function fill(container, problems, quotesScene) {
  const content = JSON.stringify([problems, quotesScene]);
  if (shownIn.get(container) === content) return;
  shownIn.set(container, content);
  container.replaceChildren(...problems.map((problem) => problemElement(problem, quotesScene)));
}

function problemElement({ message, location }, quotesScene) {
  const parts = [element("p", {}, ...withCodeSpans(asSentence(message)))];
  if (location && quotesScene) {
    parts.unshift(element("b", {}, locationName(location)));
    if (location.source_line.trim()) parts.push(quotedLine(location));
  }
  return element("div", { className: "problem" }, ...parts);
}

// Messages put keys between backticks. Splitting leaves those at the odd positions.
function withCodeSpans(message) {
  const pieces = message.split(/`([^`]+)`/);
  return pieces.map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
}

// The line of the scene, with a mark on the word at the problem's column.
function quotedLine({ source_line: line, column }) {
  const characters = [...line.trimEnd()];
  const start = Math.max(column - 1, 0);
  const before = characters.slice(0, start).join("").trimStart();
  const rest = characters.slice(start).join("");
  const [word] = rest.match(/^.?[^\s,:}\]]*/su);
  return element("pre", {}, before, element("mark", {}, word), rest.slice(word.length));
}
