// What the user has chosen. It survives a reload, and all but the files survive a restart.

// An edit of a value that the data gives belongs to its row. Other edits are shared by all rows.
function noEdits() {
  return { variables: {}, files: {}, seed: null };
}

function noSettings() {
  return { size: null, place: null, placePhoto: null, sound: null, song: null };
}

export class Choices {
  row = 0;
  settings = noSettings(); // `placePhoto` and `song` are uploads, each with an `id` and a `name`.
  output = { destination: null, wantsGif: false };
  job = null; // The latest render: its `id`, and the `fingerprint` of the card that it makes.
  sharedEdits = noEdits();
  editsByRow = {};
  #storageKey;
  #launch;
  #onChange;

  constructor({ scene, launch }, onChange) {
    this.#storageKey = `choices for ${scene}`;
    this.#launch = launch;
    this.#onChange = onChange;
    const stored = JSON.parse(sessionStorage.getItem(this.#storageKey));
    if (!stored) return;
    Object.assign(this, stored.choices);
    if (stored.launch !== launch) this.#forgetUploads();
  }

  get hasEdits() {
    const settings = Object.values(this.settings);
    const isEdited = (edits) => JSON.stringify(edits) !== JSON.stringify(noEdits());
    const allEdits = [this.sharedEdits, ...Object.values(this.editsByRow)];
    return settings.some((value) => value !== null) || allEdits.some(isEdited);
  }

  // The choices for the current row, as the server reads them.
  get question() {
    const rowEdits = this.#edits(true);
    const files = Object.entries({ ...this.sharedEdits.files, ...rowEdits.files });
    const uploadIds = files.map(([name, uploads]) => [name, uploads.map((upload) => upload.id)]);
    const usesPhoto = this.settings.place === "photo";
    return {
      row: this.row,
      size: this.settings.size,
      seed: rowEdits.seed ?? this.sharedEdits.seed,
      variables: { ...this.sharedEdits.variables, ...rowEdits.variables },
      files: Object.fromEntries(uploadIds),
      place: usesPhoto ? null : this.settings.place,
      placePhoto: usesPhoto ? this.settings.placePhoto?.id : null,
      sound: this.settings.sound,
      song: this.settings.song?.id,
      ...this.output,
    };
  }

  // The uploads that were chosen for a field, or undefined if the field has not been changed.
  uploadsOf(field) {
    return this.#edits(field.isFromRow).files[field.name];
  }

  setVariable(field, text) {
    const edits = this.#edits(field.isFromRow);
    edits.variables[field.name] = text;
    delete edits.files[field.name];
    this.#changed();
  }

  setUploads(field, uploads) {
    const edits = this.#edits(field.isFromRow);
    edits.files[field.name] = uploads;
    delete edits.variables[field.name];
    if (field.focus) edits.variables[field.focus.name] = ""; // It was a point of the old picture.
    this.#changed();
  }

  setSeed(seed, isFromRow) {
    this.#edits(isFromRow).seed = seed;
    this.#changed();
  }

  setRow(row) {
    this.row = row;
    this.#changed();
  }

  changeSettings(changes) {
    Object.assign(this.settings, changes);
    this.#changed();
  }

  changeOutput(changes) {
    Object.assign(this.output, changes);
    this.#changed();
  }

  setJob(job) {
    this.job = job;
    this.#store();
  }

  undoEdits() {
    this.settings = noSettings();
    this.sharedEdits = noEdits();
    this.editsByRow = {};
    this.#changed();
  }

  #edits(isFromRow) {
    if (!isFromRow) return this.sharedEdits;
    this.editsByRow[this.row] ??= noEdits();
    return this.editsByRow[this.row];
  }

  // The server deleted its temporary files when it stopped.
  #forgetUploads() {
    for (const edits of [this.sharedEdits, ...Object.values(this.editsByRow)]) edits.files = {};
    Object.assign(this.settings, { placePhoto: null, song: null });
    this.job = null;
  }

  #changed() {
    this.#store();
    this.#onChange();
  }

  #store() {
    const stored = { launch: this.#launch, choices: this };
    sessionStorage.setItem(this.#storageKey, JSON.stringify(stored));
  }
}
