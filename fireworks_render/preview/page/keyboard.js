// The page's keyboard shortcuts. A key that means something to the focused control goes to it.

import { byId } from "./common.js";

const SIDEWAYS_KEYS = ["ArrowLeft", "ArrowRight"];
const ROW_KEYS = ["ArrowUp", "ArrowDown"];

export function connectKeyboard(player, form) {
  // While paused, an arrow moves one frame. While playing, or with Shift, it moves one second.
  function step(direction, event) {
    const seconds = event.shiftKey || player.isPlaying ? 1 : 1 / player.view.fps;
    player.seek(player.time + direction * seconds);
  }
  const actions = {
    " ": () => player.toggle(),
    m: () => byId("mute").click(),
    M: () => byId("mute").click(),
    ArrowLeft: (event) => step(-1, event),
    ArrowRight: (event) => step(1, event),
    ArrowUp: () => form.stepRow(-1),
    ArrowDown: () => form.stepRow(1),
    Home: () => player.seek(0),
    End: () => player.seek(player.view.duration),
  };
  document.onkeydown = (event) => {
    const { target, key } = event;
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (event.defaultPrevented || hasModifier || byId("viewer").open) return;
    const leavesField = key === "Escape" || (key === "Enter" && target.matches(".stepper input"));
    if (leavesField) return target.blur();
    if (!actions[key] || !player.view || controlUses(target, key)) return;
    if (ROW_KEYS.includes(key) && byId("rows").hidden) return; // The form can then be scrolled.
    event.preventDefault();
    actions[key](event);
  };
}

function controlUses(control, key) {
  if (control.id === "scrubber") return false;
  if (control.id === "row") return key !== " " && !ROW_KEYS.includes(key);
  if (control.matches("button, [type=checkbox], [type=color]")) return key === " ";
  if (control.matches("[type=radio]")) return [...SIDEWAYS_KEYS, ...ROW_KEYS].includes(key);
  return control.matches("input, textarea, select");
}
