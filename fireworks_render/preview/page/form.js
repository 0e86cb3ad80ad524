// The form: the row, the variables, the place, the sound, the shape and the seed.

import { asSentence, byId, clamp, element, setSource, setText } from "./common.js";
import { fillUnlessTyping, makeField, showFieldProblem, withThumbnail } from "./fields.js";
import { FileChooser } from "./file_chooser.js";

const PLACE_LABELS = { none: "Open sky", photo: "My own photo", other: "As written" };

function checkRadio(container, value) {
  for (const radio of container.querySelectorAll("[type=radio]")) {
    radio.checked = radio.value === value;
  }
}

export class Form {
  #choices;
  #onUse;
  #facts = null;
  #layout = null; // It changes when the fields must be built again.
  #fields = [];
  #placePhoto;
  #song;

  // `onUse` gets a variable's name when the user enters or changes its field.
  constructor(choices, onUse) {
    this.#choices = choices;
    this.#onUse = onUse;
    this.#placePhoto = this.#addChooser("place-field", "place", "placePhoto");
    this.#song = this.#addChooser("sound-field", "song", "song");
    byId("places").onchange = ({ target }) => {
      const place = target.value === this.#facts.ownPlace ? null : target.value;
      choices.changeSettings({ place });
      this.#showPlace();
      this.#placePhoto.chooser.element.scrollIntoView({ block: "nearest" });
    };
    byId("sounds").onchange = ({ target }) => {
      choices.changeSettings({ sound: target.value });
      this.#showSound();
      this.#song.chooser.element.scrollIntoView({ block: "nearest" });
    };
    byId("shapes").onchange = ({ target }) =>
      choices.changeSettings({ size: target.value || null });
    byId("reset").onclick = () => choices.undoEdits();
    this.#connectRow();
    this.#connectSeed();
  }

  show(facts, { isTemplate, view }) {
    this.#facts = facts;
    byId("form").hidden = false;
    this.#showRow();
    this.#showVariables(isTemplate, view?.id);
    this.#showPlace();
    this.#showSound();
    checkRadio(byId("shapes"), this.#choices.settings.size ?? "");
    fillUnlessTyping(byId("seed"), facts.seed);
    showFieldProblem(byId("seed-problem"), facts.problems.seed);
    byId("reset").hidden = !this.#choices.hasEdits;
  }

  // The first wrong field may be scrolled out of view, so the button repeats its problem.
  firstProblem() {
    const field = byId("form").querySelector(".wrong");
    if (!field) return asSentence(Object.values(this.#facts.problems)[0]);
    const label = field.querySelector("label, legend").firstChild.textContent.trim();
    return `${label}: ${field.querySelector(":scope > .field-problem").textContent}`;
  }

  // These are drawn on demand, so they wait until the card itself has been drawn.
  loadPlacePictures() {
    for (const picture of byId("places").querySelectorAll("img[data-place]:not([src])")) {
      picture.src = `gallery/${picture.dataset.place}`;
    }
  }

  stepRow(step) {
    this.#goToRow(this.#choices.row + step);
    byId("row").value = this.#choices.row + 1;
  }

  #addChooser(fieldId, control, setting) {
    // The file is shown at once, because the server may take seconds to analyse it.
    const onChange = ([upload = null]) => {
      this.#choices.changeSettings({ [setting]: upload });
      this.#facts = { ...this.#facts, problems: {}, song: null };
      this.#showPlace();
      this.#showSound();
    };
    const chooser = new FileChooser({ id: `${control}-chooser`, control, onChange });
    const problem = element("p", { className: "field-problem", role: "alert" });
    byId(fieldId).append(chooser.element, problem);
    return { chooser, problem };
  }

  #connectRow() {
    const input = byId("row");
    input.oninput = () => this.#goToRow(Number.parseInt(input.value) - 1);
    input.onblur = () => (input.value = this.#choices.row + 1);
    byId("previous-row").onclick = () => this.stepRow(-1);
    byId("next-row").onclick = () => this.stepRow(1);
  }

  #goToRow(row) {
    const rowCount = this.#facts?.rowCount;
    if (rowCount && Number.isInteger(row)) this.#choices.setRow(clamp(row, 0, rowCount - 1));
  }

  #showRow() {
    const { rowCount } = this.#facts;
    const lastRow = Math.max(rowCount - 1, 0);
    if (this.#choices.row > lastRow) this.#choices.setRow(lastRow);
    byId("rows").hidden = rowCount === 0;
    setText(byId("row-count"), `of ${rowCount.toLocaleString()}`);
    fillUnlessTyping(byId("row"), this.#choices.row + 1);
  }

  #connectSeed() {
    const input = byId("seed");
    const choose = () => this.#choices.setSeed(input.value.trim() || null, this.#facts.rowHasSeed);
    const stepBy = (step) => {
      // An ordinary number would round a long seed.
      const seed = /^-?\d+$/.test(input.value.trim()) ? BigInt(input.value) : 0n;
      input.value = String(seed + step);
      choose();
    };
    input.oninput = choose;
    input.onblur = () => (input.value ||= this.#facts.seed);
    byId("previous-seed").onclick = () => stepBy(-1n);
    byId("next-seed").onclick = () => stepBy(1n);
  }

  #showVariables(isTemplate, viewId) {
    const { fields, problems } = this.#facts;
    const layout = JSON.stringify(fields.map((it) => [it.name, it.control, it.focus?.name]));
    if (layout !== this.#layout) {
      this.#layout = layout;
      const context = { choices: this.#choices, takesPaths: !isTemplate, onUse: this.#onUse };
      this.#fields = fields.map((it, index) => makeField(it, { id: `field-${index}`, ...context }));
      byId("variables").replaceChildren(...this.#fields.map((field) => field.element));
    }
    fields.forEach((facts, index) => {
      const focusProblem = facts.focus && problems[`$${facts.focus.name}`];
      this.#fields[index].update(facts, problems[`$${facts.name}`] ?? focusProblem, viewId);
    });
  }

  #showPlace() {
    const { places, ownPlace, isTransparent, problems } = this.#facts;
    const { place, placePhoto } = this.#choices.settings;
    const names = [...places, "none", "photo"];
    if (ownPlace === "other") names.unshift("other");
    if (byId("places").children.length !== names.length) {
      byId("places").replaceChildren(...names.map(placeOption));
    }
    byId("place-field").hidden = isTransparent;
    checkRadio(byId("places"), place ?? ownPlace);
    this.#placePhoto.chooser.element.hidden = place !== "photo";
    this.#placePhoto.chooser.show(placePhoto ? [withThumbnail(placePhoto)] : []);
    const tilePicture = byId("places").querySelector(".photo img");
    tilePicture.hidden = !placePhoto;
    if (placePhoto) setSource(tilePicture, withThumbnail(placePhoto).thumbnail);
    showFieldProblem(this.#placePhoto.problem, problems.scenery);
  }

  #showSound() {
    const { isMuted, song: playingSong, problems } = this.#facts;
    const { sound, song } = this.#choices.settings;
    let ownSound = playingSong ? "song" : "effects";
    if (isMuted) ownSound = "silent";
    checkRadio(byId("sounds"), sound ?? ownSound);
    const ownSongs = playingSong ? [{ name: playingSong, isFixed: true }] : [];
    this.#song.chooser.element.hidden = (sound ?? ownSound) !== "song";
    this.#song.chooser.show(song ? [song] : ownSongs);
    showFieldProblem(this.#song.problem, problems.music);
  }
}

function placeOption(name) {
  const tile = element("span", { className: `tile ${name}` });
  const picture = element("img", { alt: "" });
  if (name !== "photo" && name !== "other") picture.dataset.place = name;
  tile.append(picture);
  const label = PLACE_LABELS[name] ?? name.charAt(0).toUpperCase() + name.slice(1);
  const radio = element("input", { type: "radio", name: "place", value: name });
  return element("label", {}, radio, tile, label);
}
