// The page's controls, and keeping it in step with the files.

import { $, ask, clamp, element, oneAtATime, placeName, sleep } from "./common.js";
import { Player } from "./player.js";
import { Timeline } from "./timeline.js";

const LOOK_EVERY_MS = 150;
const RETRY_EVERY = 10; // Looks. What a broken scene lacks may be a file that nothing watches yet.
const TOAST_MS = 1600;
const GONE = 410;

const choices = { size: null, seed: null, row: 0, variables: {} };
let controls = {};
let makes = "video";
let problemsShown = "[]";

const player = new Player($("picture"), { onChange: showTime, onError: showFailure });
const timeline = new Timeline(player);

const reload = oneAtATime(async () => {
  try {
    const answer = await (await ask("scene", choices)).json();
    controls = { ...controls, ...answer.controls };
    showProblems(answer.problems);
    showControls();
    if (answer.view) showView(answer.view);
  } catch (error) {
    showFailure(error);
  }
});

function showView(view) {
  const { width, height, fps, cues, warnings, duration } = view;
  $("status").textContent = `${width}×${height} · ${Number(fps.toFixed(2))} fps`;
  $("warnings").replaceChildren(...warnings.map(problemElement));
  $("mute").disabled = !view.sound;
  timeline.show(view);
  // The first frame may be an empty sky, so open where there is something to see.
  const words = cues.find((cue) => cue.kind === "words" && cue.best < duration);
  const opening =
    view.opening ?? words?.best ?? Math.min((cues[0]?.at ?? 0) + 0.7, duration / 2);
  player.show(view, player.view ? player.time : opening);
}

function showTime() {
  timeline.moveTo(player.time);
  document.body.classList.toggle("playing", player.playing);
  $("play").ariaLabel = player.playing ? "Pause" : "Play";
  const time = makes === "still" ? ` ${Number(player.time.toFixed(3))}` : "";
  const command = controls.command ? controls.command[makes] + time : "";
  if ($("command").textContent !== command) $("command").textContent = command;
}

function showControls() {
  const { name = "Preview", seed = "", row = 0, rows, variables = {} } = controls;
  $("name").textContent = name;
  document.title = `${name} · fwrender`;
  $("rows").hidden = !rows;
  $("row-count").textContent = `of ${rows?.toLocaleString()}`;
  $("row-back").disabled = row === 0;
  $("row-on").disabled = row === rows - 1;
  fill($("row"), row + 1, false);
  fill($("seed"), seed, choices.seed !== null);
  const names = Object.keys(variables);
  const fields = () => [...$("variables").querySelectorAll("textarea")];
  if (String(fields().map((field) => field.name)) !== String(names)) {
    $("variables").replaceChildren(...names.map(variableField));
  }
  for (const field of fields()) {
    fill(field, variables[field.name] ?? "", Object.hasOwn(choices.variables, field.name));
  }
  $("reset").hidden = choices.seed === null && !Object.keys(choices.variables).length;
}

// What is being typed is left alone.
function fill(input, value, isEdited) {
  if (input !== document.activeElement || !document.hasFocus()) input.value = value;
  input.closest(".field").classList.toggle("edited", isEdited);
}

function variableField(name, index) {
  const id = `variable-${index}`;
  const input = element("textarea", { id, name, rows: 1, dir: "auto", spellcheck: false });
  input.oninput = () => choose({ variables: { ...choices.variables, [name]: input.value } });
  const label = element("label", { htmlFor: id }, `$${name}`);
  return element("div", { className: "field" }, label, input);
}

function showProblems(problems) {
  const isBroken = problems.length > 0;
  if (isBroken) $("status").textContent = player.view ? "Showing the last good picture" : "";
  if (problemsShown === JSON.stringify(problems)) return; // Keep what the user has selected.
  problemsShown = JSON.stringify(problems);
  document.body.classList.toggle("broken", isBroken);
  $("problems").hidden = !isBroken;
  $("problems").replaceChildren(...problems.map(problemElement));
}

function showFailure(error) {
  // Other tabs have displaced this one's version of the scene.
  if (error.status === GONE) return reload();
  const stopped = "The preview has stopped. Run fwrender preview again.";
  showProblems([{ message: error.status ? error.message : stopped }]);
}

function problemElement({ message, place }) {
  const words = message.split(/`([^`]+)`/).map((it, n) => (n % 2 ? element("code", {}, it) : it));
  const parts = [element("p", {}, ...words)];
  if (place) parts.unshift(element("b", {}, placeName(place)));
  if (place?.source_line.trim()) {
    const characters = [...place.source_line.trimEnd()];
    const before = characters.splice(0, Math.max(place.column - 1, 0)).join("");
    const [, word, after] = characters.join("").match(/^(.?[^\s,:}\]]*)(.*)$/su);
    parts.push(element("pre", {}, before.trimStart(), element("mark", {}, word), after));
  }
  return element("div", { className: "problem" }, ...parts);
}

function choose(changes) {
  Object.assign(choices, changes);
  reload();
}

function goToRow(row) {
  if (!controls.rows || !Number.isInteger(row)) return;
  choose({ row: clamp(row, 0, controls.rows - 1), variables: {} });
}

function stepSeed(by) {
  choose({ seed: String((Number.parseInt(choices.seed ?? controls.seed) || 0) + by) });
}

function heedSwitch(id, act) {
  for (const button of $(id).children) {
    button.onclick = () => {
      for (const other of $(id).children) other.ariaPressed = other === button;
      act(button.value);
    };
  }
}

let toastTimer;
async function copy(text, what) {
  $("toast").textContent = await navigator.clipboard.writeText(text).then(
    () => `Copied ${what}`,
    () => "The browser did not allow copying",
  );
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), TOAST_MS);
}

function positionAt({ clientX, clientY }) {
  const { left, top, width, height } = $("picture").getBoundingClientRect();
  const shares = [(clientX - left) / width, (clientY - top) / height];
  return `[${shares.map((share) => Number(clamp(share, 0, 1).toFixed(2))).join(", ")}]`;
}

$("picture").onpointermove = (event) => {
  const label = $("pointer");
  label.textContent = `position: ${positionAt(event)}`;
  label.hidden = false;
  label.style.left = `${Math.min(event.clientX + 14, innerWidth - label.offsetWidth - 8)}px`;
  label.style.top = `${event.clientY + 16}px`;
};
$("picture").onpointerleave = () => ($("pointer").hidden = true);
$("picture").onclick = (event) => copy(positionAt(event), positionAt(event));
$("copy").onclick = () => copy($("command").textContent, "the command");
$("play").onclick = () => (player.playing ? player.pause() : player.play());
$("mute").onclick = () => {
  player.sound.muted = $("mute").ariaPressed = $("mute").ariaPressed !== "true";
};
$("row").oninput = () => goToRow(Number.parseInt($("row").value) - 1);
$("row").onchange = () => ($("row").value = choices.row + 1);
$("row-back").onclick = () => goToRow(Math.min(choices.row, controls.rows - 1) - 1);
$("row-on").onclick = () => goToRow(choices.row + 1);
$("seed").oninput = () => choose({ seed: $("seed").value.trim() || null });
$("seed-back").onclick = () => stepSeed(-1);
$("seed-on").onclick = () => stepSeed(1);
$("reset").onclick = () => choose({ seed: null, variables: {} });
document.addEventListener("focusout", ({ target }) => target.matches("input") && reload());
heedSwitch("shapes", (size) => choose({ size: size || null }));
heedSwitch("makes", (value) => {
  makes = value;
  showTime();
});

// Paused, an arrow steps a frame; playing, or with Shift, a second.
function step(direction, isLong) {
  player.seek(player.time + direction * (isLong || player.playing ? 1 : 1 / player.view.fps));
}
const KEYS = {
  " ": () => $("play").click(),
  m: () => $("mute").click(),
  ArrowLeft: (event) => step(-1, event.shiftKey),
  ArrowRight: (event) => step(1, event.shiftKey),
  ArrowUp: () => $("row-back").click(),
  ArrowDown: () => $("row-on").click(),
  Home: () => player.seek(0),
  End: () => player.seek(Infinity),
};
document.onkeydown = (event) => {
  if (event.target.matches("input, textarea")) {
    if (event.key === "Escape") event.target.blur();
  } else if (KEYS[event.key] && player.view && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    KEYS[event.key](event);
  }
};
// Some browsers would also press the button that has the focus.
document.onkeyup = (event) => {
  if (event.key === " " && event.target.matches("button")) event.preventDefault();
};

let saves = null;
for (let look = 0; ; look++) {
  try {
    const latest = await (await ask("saves")).json();
    const retries = !$("problems").hidden && look % RETRY_EVERY === 0;
    if (latest !== saves || retries) reload();
    saves = latest;
  } catch (error) {
    saves = null;
    showFailure(error);
  }
  await sleep(LOOK_EVERY_MS);
}
