// A button and drop target that uploads files, and shows what has been chosen.

import { asSentence, element, setText } from "./common.js";
import { upload, uploadLimit } from "./server.js";

const PICTURE_TYPES = "image/*,.heic,.heif,.avif,.svg";
// For each control: its invitation, what the browser's dialog offers, and what the server checks.
const CONTROLS = {
  picture: { invitation: "Choose a picture", accept: PICTURE_TYPES, kind: "picture" },
  pictures: { invitation: "Add photos", accept: PICTURE_TYPES, kind: "picture", multiple: true },
  place: { invitation: "Choose an outdoor photo", accept: PICTURE_TYPES, kind: "picture" },
  names: { invitation: "Choose a text file of names", accept: ".txt,text/plain", kind: "names" },
  song: { invitation: "Choose a song", accept: "audio/*,video/*,.m4a,.opus,.flac", kind: "song" },
  file: { invitation: "Choose a file", accept: "", kind: "file" },
};
const naturalOrder = new Intl.Collator(undefined, { numeric: true }).compare;

const uploadsUnderWay = new Set();

// Resolves when every file that the user has chosen is in the choices, or has been refused.
export function uploadsFinished() {
  return Promise.all(uploadsUnderWay);
}

export function isFileControl(control) {
  return Object.hasOwn(CONTROLS, control);
}

export class FileChooser {
  element;
  #control;
  #onChange;
  #items = [];
  #input;
  #button;
  #invitation = element("b");
  #list = element("ul", { className: "chosen-files" });
  #refusal = element("p", { className: "field-problem", role: "alert" });

  // `onChange` gets the new list of uploads, each with an `id` and a `name`.
  constructor({ id, control, onChange }) {
    this.#control = CONTROLS[control];
    this.#onChange = onChange;
    const { accept, multiple = false, invitation } = this.#control;
    this.#input = element("input", { type: "file", id: `${id}-input`, hidden: true });
    Object.assign(this.#input, { accept, multiple });
    this.#input.onchange = () => this.#take([...this.#input.files]);
    const advice = element("span", {}, `or drop ${multiple ? "them" : "it"} here`);
    this.#invitation.textContent = invitation;
    this.#button = element("button", { id, className: "drop-target" }, this.#invitation, advice);
    this.#button.title = `A file can be up to ${uploadLimit()}`;
    this.#button.onclick = () => this.#input.click();
    const parts = [this.#list, this.#button, this.#input, this.#refusal];
    this.element = element("div", { className: `chooser ${control}` }, ...parts);
    this.#acceptDrops();
  }

  // Each item has a `name`. An upload also has an `id`, and a picture may have a `thumbnail`.
  // An item with `isFixed` can be replaced, but not removed.
  show(items) {
    if (JSON.stringify(items) === JSON.stringify(this.#items)) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.#items = items;
    this.#list.replaceChildren(...items.map((item) => this.#itemElement(item)));
    this.#button.hidden = items.length > 0 && !this.#control.multiple;
    if (hadFocus) this.element.querySelector("button:not([hidden])").focus();
  }

  #itemElement(item) {
    const name = element("span", { className: "file-name", title: item.name }, item.name);
    const row = element("li", {}, name);
    if (item.thumbnail) row.prepend(element("img", { src: item.thumbnail, alt: "" }));
    if (!this.#control.multiple) {
      const change = element("button", { className: "quiet" }, "Change");
      change.onclick = () => this.#input.click();
      row.append(change);
    }
    const remove = element("button", { className: "remove" }, "×");
    remove.ariaLabel = `Remove ${item.name}`;
    remove.hidden = Boolean(item.isFixed);
    remove.onclick = () => {
      setText(this.#refusal, "");
      this.#onChange(this.#uploads().filter((other) => other.id !== item.id));
    };
    row.append(remove);
    return row;
  }

  #uploads() {
    return this.#items.filter((item) => item.id).map(({ id, name }) => ({ id, name }));
  }

  #acceptDrops() {
    const target = this.element;
    target.ondragover = (event) => {
      event.preventDefault();
      target.classList.add("dragged-over");
    };
    target.ondragleave = () => target.classList.remove("dragged-over");
    target.ondrop = async (event) => {
      event.preventDefault();
      target.classList.remove("dragged-over");
      this.#take(await droppedFiles(event.dataTransfer));
    };
  }

  async #take(files) {
    const uploading = this.#uploadAll(files);
    uploadsUnderWay.add(uploading);
    await uploading.finally(() => uploadsUnderWay.delete(uploading));
  }

  async #uploadAll(files) {
    const { multiple, kind, invitation } = this.#control;
    if (files.length > 1 && !multiple) return setText(this.#refusal, "Choose just one file.");
    files.sort((one, other) => naturalOrder(one.name, other.name));
    const uploads = [];
    const refusals = [];
    this.element.ariaBusy = true;
    for (const file of files) {
      setText(this.#invitation, `Reading ${file.name}…`);
      try {
        uploads.push(await upload(file, kind));
      } catch (error) {
        refusals.push(asSentence(error.message));
      }
    }
    this.element.ariaBusy = false;
    this.#input.value = ""; // The same file can then be chosen again.
    setText(this.#invitation, invitation);
    setText(this.#refusal, [...new Set(refusals)].join("\n"));
    if (uploads.length) this.#onChange(multiple ? [...this.#uploads(), ...uploads] : uploads);
  }
}

// A dropped folder stands for the visible files that are directly in it.
async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const groups = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
  });
  return (await Promise.all(groups)).flat();
}

async function filesIn(folder) {
  const reader = folder.createReader();
  const entries = [];
  while (true) {
    const more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!more.length) break;
    entries.push(...more);
  }
  const visible = entries.filter((entry) => entry.isFile && !entry.name.startsWith("."));
  const read = (entry) => new Promise((resolve, reject) => entry.file(resolve, reject));
  return Promise.all(visible.map(read));
}
