// Choosing the kind of file, making it, and offering it as a download.

import { asSentence, byId, byteSize, element, rounded, setText, sleep } from "./common.js";
import { ask, askJson } from "./server.js";

const PROGRESS_EVERY_MS = 200;
const BROWSER_FORMATS = /\.(mp4|gif)$/; // Most browsers cannot play a transparent .mov.

export class Making {
  #choices;
  #readyView;
  #card = { output: null, fingerprint: null, blocker: null };
  #progress = null; // The server's latest report on the job in the choices.
  #failure = null;
  #isStarting = false;

  // `readyView` waits for any changes to load, and then gives the id of the view to render.
  constructor(choices, readyView) {
    this.#choices = choices;
    this.#readyView = readyView;
    byId("destination").onchange = () => this.#chooseDestination(byId("destination").value);
    byId("formats").onchange = () => choices.changeOutput({ wantsGif: byId("as-gif").checked });
    byId("make").onclick = () => this.#reportingFailure(() => this.#make());
    byId("cancel").onclick = (event) => {
      // The second click of a double click on the Make button would land here.
      if (event.detail < 2) this.#reportingFailure(() => this.#cancel());
    };
    byId("watch").onclick = () => this.#reportingFailure(() => this.#watch());
    byId("download-scene").onclick = () => this.#reportingFailure(() => this.#downloadScene());
    byId("close-viewer").onclick = () => byId("viewer").close();
    byId("viewer").onclose = closeViewer;
    if (choices.job) this.#reportingFailure(() => this.#follow(choices.job));
  }

  // `fingerprint` changes whenever the card does. `blocker` says why the card cannot be made.
  show(card) {
    if (card.fingerprint !== this.#card.fingerprint) this.#failure = null;
    this.#card = card;
    if (card.output) this.#showOutputChoices(card.output.destinations);
    this.#showState();
  }

  #chooseDestination(name) {
    const destination = this.#card.output?.destinations.find((it) => it.name === name);
    let { wantsGif } = this.#choices.output;
    if (destination && !destination.takesGif) wantsGif = false;
    else if (destination && !destination.takesVideo) wantsGif = true;
    this.#choices.changeOutput({ destination: name || null, wantsGif });
  }

  #showOutputChoices(destinations) {
    const select = byId("destination");
    if (select.options.length === 1) {
      select.append(...destinations.map(({ name, label }) => new Option(`For ${label}`, name)));
    }
    destinations.forEach(({ takesVideo, takesGif }, index) => {
      select.options[index + 1].disabled = !takesVideo && !takesGif;
    });
    const { destination: name, wantsGif } = this.#choices.output;
    const destination = destinations.find((it) => it.name === name);
    select.value = name ?? "";
    byId(wantsGif ? "as-gif" : "as-video").checked = true;
    byId("as-video").disabled = destination?.takesVideo === false;
    byId("as-gif").disabled = destination?.takesGif === false;
    byId("shapes").disabled = Boolean(destination?.setsSize);
  }

  #showState() {
    const { job, output } = this.#choices;
    const progress = this.#progress;
    const isRunning = progress?.state === "running";
    const hasFile = progress?.state === "done";
    const isDone = hasFile && job.fingerprint === this.#card.fingerprint;
    const hadFocus = byId("main-action").contains(document.activeElement);
    const noun = output.wantsGif ? "GIF" : "video";
    byId("make").hidden = isRunning || isDone;
    byId("make").disabled = Boolean(this.#card.blocker);
    setText(byId("make"), `Make the ${noun}`);
    byId("download-scene").disabled = Boolean(this.#card.blocker);
    byId("working").hidden = !isRunning;
    byId("download").hidden = !isDone;
    byId("watch").hidden = !isDone || !BROWSER_FORMATS.test(progress.fileName);
    if (isRunning && progress.shareDone) byId("progress").value = progress.shareDone;
    else byId("progress").removeAttribute("value");
    setText(byId("download"), `Download the ${noun}`);
    byId("earlier-download").hidden = !hasFile || isDone;
    if (hasFile) {
      const link = { href: `downloads/${job.id}`, download: progress.fileName };
      Object.assign(byId("download"), link);
      Object.assign(byId("earlier-download"), link);
    }
    this.#showNote({ isRunning, isDone });
    // The keyboard's focus passNumber to whichever button has replaced the one that it was on.
    const buttons = [...byId("main-action").querySelectorAll("button, a")];
    const visible = buttons.filter((button) => button.offsetParent !== null);
    if (hadFocus && !visible.includes(document.activeElement)) visible[0].focus();
  }

  #showNote({ isRunning, isDone }) {
    const { blocker, output } = this.#card;
    let note = blocker ?? (output ? describeOutput(output) : "");
    if (isRunning) note = describeProgress(this.#progress);
    if (isDone) note = describeResult(this.#progress);
    setText(byId("making-note"), this.#failure ?? note);
    byId("making-note").classList.toggle("failure", this.#failure !== null);
    byId("making-note").classList.toggle("blocker", note === blocker);
  }

  async #reportingFailure(action) {
    this.#failure = null;
    try {
      await action();
    } catch (error) {
      if (this.#progress?.state === "running") this.#progress = null;
      if (error.status) this.#failure = asSentence(error.message);
    }
    this.#showState();
  }

  async #make() {
    if (this.#isStarting) return; // A double click must not start two renders.
    this.#isStarting = true;
    try {
      const view = await this.#readyView();
      if (this.#card.blocker) return;
      const { fingerprint } = this.#card;
      this.#choices.setJob({ id: await askJson("make", { view }), fingerprint });
      this.#progress = { state: "running", passNumber: 0, shareDone: 0 };
    } finally {
      this.#isStarting = false;
    }
    this.#showState();
    await this.#follow(this.#choices.job);
  }

  async #follow(job) {
    do {
      const progress = await askJson("job", { job: job.id });
      if (job !== this.#choices.job) return;
      this.#progress = progress;
      if (progress.failure) {
        this.#failure = `The card could not be made. ${asSentence(progress.failure)}`;
      }
      this.#showState();
      await sleep(PROGRESS_EVERY_MS);
    } while (job === this.#choices.job && this.#progress.state === "running");
  }

  async #cancel() {
    await ask("cancel", { job: this.#choices.job.id });
    this.#choices.setJob(null);
    this.#progress = null;
  }

  async #watch() {
    const response = await fetch(byId("download").href);
    const src = URL.createObjectURL(await response.blob());
    const clip = this.#progress.fileName.endsWith(".gif")
      ? element("img", { src, alt: "The finished GIF" })
      : element("video", { src, controls: true, autoplay: true });
    byId("viewer-content").replaceChildren(clip);
    byId("viewer").showModal();
  }

  async #downloadScene() {
    const { id, fileName } = await askJson("archive", { view: await this.#readyView() });
    element("a", { href: `downloads/${id}`, download: fileName }).click();
  }
}

function closeViewer() {
  const clip = byId("viewer-content").firstElementChild;
  URL.revokeObjectURL(clip.src);
  clip.remove();
}

function describeOutput({ seconds, isHighlight, hasSound, maxBytes, width, height }) {
  const length = `${rounded(seconds, 1)} seconds`;
  const facts = [isHighlight ? `The best ${length}` : length, hasSound ? "with sound" : "silent"];
  facts.push(maxBytes ? `at most ${byteSize(maxBytes)}` : `${width} × ${height}`);
  return facts.join(" · ");
}

function describeProgress({ passNumber, shareDone }) {
  if (!shareDone && passNumber <= 1) return "Getting ready…";
  const task = passNumber > 1 ? "Fitting it to the size limit" : "Making your card";
  return `${task}… ${Math.floor(100 * shareDone)}%`;
}

function describeResult({ fileName, bytes, isReduced }) {
  const result = `${fileName} is ready · ${byteSize(bytes)}`;
  return isReduced ? `${result} · reduced to fit the limit` : result;
}
