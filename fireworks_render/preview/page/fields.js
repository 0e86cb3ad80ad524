// The field for one variable: a label, a control that suits the variable, and its problem.

import { asSentence, clamp, element, pointOn, rounded, setSource, setText } from "./common.js";
import { FileChooser, isFileControl } from "./file_chooser.js";
import { ask } from "./server.js";

const FOCUS_STEP = 0.05; // How far an arrow key moves a portrait's focus.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// `onUse` is called when the user enters the field or changes it.
export function makeField(facts, { id, choices, takesPaths, onUse }) {
  const context = { id, choices, takesPaths, onUse };
  if (isFileControl(facts.control)) return new FileField(facts, context);
  if (facts.control === "switch") return new SwitchField(facts, context);
  if (facts.control === "color") return new ColorField(facts, context);
  return new TextField(facts, context);
}

// What the user is typing is left alone.
export function fillUnlessTyping(input, value) {
  if (input !== document.activeElement) input.value = value;
}

export function showFieldProblem(paragraph, problem) {
  setText(paragraph, problem ? asSentence(problem.replaceAll("`", "")) : "");
  paragraph.parentElement.classList.toggle("wrong", Boolean(problem));
}

class Field {
  constructor(facts, context) {
    this.facts = facts;
    this.context = context;
    this.problem = element("p", { id: `${context.id}-problem`, className: "field-problem" });
    this.problem.role = "alert";
    const label = element("label", { htmlFor: context.id, title: `$${facts.name}` }, facts.label);
    if (facts.isOptional) label.append(" ", element("small", {}, "optional"));
    this.element = element("div", { className: "field" }, label, this.problem);
    this.element.dataset.variable = facts.name;
  }

  update(facts, problem) {
    this.facts = facts;
    showFieldProblem(this.problem, problem);
  }

  add(...controls) {
    this.problem.before(...controls);
  }

  set(text) {
    this.context.choices.setVariable(this.facts, text);
    this.context.onUse(this.facts.name);
  }

  textInput(tag, properties = {}) {
    const input = element(tag, { id: this.context.id, dir: "auto", ...properties });
    input.autocomplete = "off";
    input.spellcheck = false;
    input.setAttribute("aria-describedby", this.problem.id);
    input.oninput = () => this.set(input.value);
    input.onfocus = () => this.context.onUse(this.facts.name);
    // Enter confirms a single line. Shift and Enter starts a second line of words.
    input.onkeydown = (event) => {
      const hasLines = input.value.includes("\n");
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || hasLines) return;
      event.preventDefault();
      input.blur();
    };
    return input;
  }
}

class TextField extends Field {
  constructor(facts, context) {
    super(facts, context);
    this.input = this.textInput(facts.control === "words" ? "textarea" : "input");
    this.input.addEventListener("input", () => this.#fitLines());
    this.add(this.input);
  }

  update(facts, problem) {
    super.update(facts, problem);
    this.input.placeholder = facts.sample ? `For example, ${facts.sample}` : "";
    this.input.ariaInvalid = Boolean(problem);
    fillUnlessTyping(this.input, facts.value);
    this.#fitLines();
  }

  #fitLines() {
    this.input.rows = this.input.value.split("\n").length;
  }
}

class ColorField extends Field {
  constructor(facts, context) {
    super(facts, context);
    this.input = this.textInput("input");
    this.picker = element("input", { type: "color", ariaLabel: `${facts.label} picker` });
    this.picker.oninput = () => this.set(this.picker.value);
    this.add(element("div", { className: "color" }, this.picker, this.input));
  }

  update(facts, problem) {
    super.update(facts, problem);
    fillUnlessTyping(this.input, facts.value);
    if (facts.hex) fillUnlessTyping(this.picker, facts.hex);
  }
}

class SwitchField extends Field {
  constructor(facts, context) {
    super(facts, context);
    this.box = element("input", { type: "checkbox", id: context.id });
    this.box.onchange = () => this.set(this.box.checked ? "yes" : "no");
    this.element.classList.add("checkbox");
    this.element.prepend(this.box);
  }

  update(facts, problem) {
    super.update(facts, problem);
    this.box.checked = facts.isOn;
  }
}

class FileField extends Field {
  #ownPicture = { value: null, address: null }; // A picture that the scene or the data names.

  constructor(facts, context) {
    super(facts, context);
    const onChange = (uploads) => {
      context.choices.setUploads(this.facts, uploads);
      context.onUse(this.facts.name);
      this.#showFiles();
    };
    this.chooser = new FileChooser({ id: context.id, control: facts.control, onChange });
    this.add(this.chooser.element);
    if (facts.focus) {
      this.focusPicker = new FocusPicker((point) => this.#setFocus(point));
      this.add(this.focusPicker.element);
    }
    if (context.takesPaths) {
      const placeholder = "Or type a name in the scene's folder";
      this.path = this.textInput("input", { id: `${context.id}-path`, placeholder });
      this.path.ariaLabel = `${facts.label}: name of the file`;
      this.path.className = "path";
      this.add(this.path);
    }
  }

  update(facts, problem, viewId) {
    super.update(facts, problem);
    const uploads = this.context.choices.uploadsOf(facts);
    if (this.path) fillUnlessTyping(this.path, uploads ? "" : facts.value);
    if (!uploads && facts.hasPicture && facts.value !== this.#ownPicture.value) {
      this.#fetchOwnPicture(viewId);
    }
    this.#showFiles();
  }

  #showFiles() {
    const { value, control, focus } = this.facts;
    const uploads = this.context.choices.uploadsOf(this.facts);
    let items = [];
    if (uploads) {
      const arePictures = control === "picture" || control === "pictures";
      items = arePictures ? uploads.map(withThumbnail) : uploads;
    } else if (value) {
      const thumbnail = value === this.#ownPicture.value ? this.#ownPicture.address : null;
      items = [{ name: value.split(/[\\/]/).findLast(Boolean), thumbnail }];
    }
    this.chooser.show(items);
    this.focusPicker?.show(items[0]?.thumbnail, focus.value);
  }

  async #fetchOwnPicture(view) {
    if (this.#ownPicture.address) URL.revokeObjectURL(this.#ownPicture.address);
    const picture = { value: this.facts.value, address: null };
    this.#ownPicture = picture;
    const response = await ask("portrait", { view, variable: this.facts.name }).catch(() => null);
    if (response) picture.address = URL.createObjectURL(await response.blob());
    this.#showFiles();
  }

  #setFocus(point) {
    const focusField = { name: this.facts.focus.name, isFromRow: this.facts.isFromRow };
    this.context.choices.setVariable(focusField, point.join(","));
    this.context.onUse(this.facts.name);
  }
}

export function withThumbnail(upload) {
  return { ...upload, thumbnail: `thumbnails/${upload.id}` };
}

// The whole portrait. A click or the arrow keys choose the point that a crop keeps.
class FocusPicker {
  #point = null;
  #picture = element("img", { alt: "", draggable: false });
  #marker = element("span", { className: "marker", hidden: true });

  constructor(onChoose) {
    const button = element("button", { className: "focus-picker" }, this.#picture, this.#marker);
    button.ariaLabel = "The point of the portrait to keep. Use the arrow keys to move it.";
    const choose = (point) => {
      this.#mark(point);
      onChoose(point);
    };
    button.onclick = (event) => {
      const isFromKeyboard = event.detail === 0;
      if (!isFromKeyboard) choose(pointOn(this.#picture, event));
    };
    button.onkeydown = (event) => {
      const direction = ARROWS[event.key];
      if (!direction) return;
      event.preventDefault();
      const start = this.#point ?? [0.5, 0.5];
      const moved = start.map((value, axis) => value + FOCUS_STEP * direction[axis]);
      choose(moved.map((value) => rounded(clamp(value, 0, 1), 2)));
    };
    const hint = element(
      "p",
      { className: "hint" },
      "If the card crops the photo, click the face to keep.",
    );
    this.element = element("div", { className: "focus", hidden: true }, button, hint);
  }

  show(address, focusText) {
    this.element.hidden = !address;
    if (address) setSource(this.#picture, address);
    const numbers = focusText?.match(/[\d.]+/g)?.map(Number);
    this.#mark(numbers?.length === 2 ? numbers : null);
  }

  #mark(point) {
    this.#point = point;
    this.#marker.hidden = !point;
    if (!point) return;
    this.#marker.style.left = `${100 * point[0]}%`;
    this.#marker.style.top = `${100 * point[1]}%`;
  }
}
