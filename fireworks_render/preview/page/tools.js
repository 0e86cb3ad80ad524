// The tools for people who edit a scene: the timeline's panel, the command, and positions.

import { byId, pointOn, rounded, setText } from "./common.js";

const TOAST_MS = 1600;
const POINTER_GAP_PX = 14;

export class Tools {
  #player;
  #commands = null;
  #toastTimer;

  constructor(player) {
    this.#player = player;
    byId("tools-switch").onclick = () => {
      this.#setOpen(!this.#isOpen);
      sessionStorage.setItem("tools are open", this.#isOpen);
    };
    byId("command-kinds").onchange = () => this.showCommand();
    byId("copy").onclick = () => this.#copy(byId("command").textContent, "the command");
    const picture = byId("picture");
    picture.onpointermove = (event) => this.#isOpen && showPosition(event);
    picture.onpointerleave = () => (byId("pointer").hidden = true);
    picture.onclick = (event) => {
      if (this.#isOpen) this.#copy(positionText(event), positionText(event));
      else player.toggle();
    };
  }

  // The tools start open for a scene file, and closed for a template.
  show({ isTemplate, output }) {
    this.#setOpen(JSON.parse(sessionStorage.getItem("tools are open")) ?? !isTemplate);
    this.#commands = output?.commands ?? null;
    byId("command-note").hidden = !output?.usesUploads;
    this.showCommand();
  }

  forgetCommand() {
    this.#commands = null;
    this.showCommand();
  }

  showCommand() {
    const commands = this.#commands;
    const isStill = byId("command-kinds").querySelector(":checked").value === "still";
    let text = "There is no command until the problem is fixed.";
    if (commands && isStill) text = `${commands.still} ${rounded(this.#player.time, 3)}`;
    else if (commands) text = commands.clip;
    setText(byId("command"), text);
    byId("copy").disabled = !commands;
  }

  get #isOpen() {
    return !byId("tools").hidden;
  }

  #setOpen(isOpen) {
    byId("tools").hidden = !isOpen;
    this.#player.playsWholeCard = !isOpen;
    byId("tools-switch").ariaExpanded = isOpen;
    document.body.classList.toggle("with-tools", isOpen);
  }

  async #copy(text, description) {
    const toast = byId("toast");
    try {
      await navigator.clipboard.writeText(text);
      toast.textContent = `Copied ${description}`;
    } catch {
      toast.textContent = "The browser did not allow copying";
    }
    toast.hidden = false;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  }
}

function positionText(event) {
  return `[${pointOn(byId("picture"), event).join(", ")}]`;
}

function showPosition(event) {
  const label = byId("pointer");
  label.textContent = `position: ${positionText(event)}`;
  label.hidden = false;
  const rightmost = innerWidth - label.offsetWidth - POINTER_GAP_PX;
  label.style.left = `${Math.min(event.clientX + POINTER_GAP_PX, rightmost)}px`;
  label.style.top = `${event.clientY + POINTER_GAP_PX}px`;
}
