// The page for one card. It sends the user's choices to the server, and shows the answer.

import { Choices } from "./choices.js";
import { asSentence, byId, oneAtATime, rounded, setText } from "./common.js";
import { uploadsFinished } from "./file_chooser.js";
import { Form } from "./form.js";
import { connectKeyboard } from "./keyboard.js";
import { Making } from "./making.js";
import { Player } from "./player.js";
import { showProblems, showWarnings } from "./problems.js";
import { askJson, followServer } from "./server.js";
import { Timeline } from "./timeline.js";
import { Tools } from "./tools.js";

// A broken scene may lack a file that the server does not watch yet, so it is tried again.
const RETRY_EVERY_MS = 1500;
const SETTLED_S = 1; // This long after words have formed, their sparks are at rest.
const GONE = 410;
const WAITING_NOTES = {
  first: "Drawing your card. The first start after an install can take a minute.",
  photo: "Finding the sky in your photo. The first time, this downloads a model of 88 MB.",
  usual: "Drawing…",
};

class CardPage {
  #choices;
  #player;
  #timeline;
  #tools;
  #form;
  #making;
  #saves = null; // The server counts how often the scene's files have been saved.
  #loadedAt = 0;
  #hasProblems = false;
  #variableToShow = null;
  #analysedPhoto = null;

  constructor(status) {
    byId("all-cards").hidden = !status.hasGallery;
    byId("logo").hidden = status.hasGallery;
    this.#choices = new Choices(status, () => this.#reload());
    this.#player = new Player(byId("picture"), {
      onMove: () => this.#showTime(),
      onPaint: () => this.#form.loadPlacePictures(),
      onError: (error) => this.#showFailure(error),
    });
    this.#timeline = new Timeline(this.#player);
    this.#tools = new Tools(this.#player);
    this.#form = new Form(this.#choices, (name) => this.#showVariable(name));
    this.#making = new Making(this.#choices, async () => {
      await uploadsFinished();
      await this.#reload();
      return this.#player.view?.id;
    });
    connectKeyboard(this.#player, this.#form);
    this.#connectTransport();
  }

  // Load the card again if one of its files has been saved.
  takeStatus({ saves }) {
    const isRetryDue = this.#hasProblems && performance.now() - this.#loadedAt > RETRY_EVERY_MS;
    if (saves === this.#saves && !isRetryDue) return;
    this.#saves = saves;
    this.#reload();
  }

  stop() {
    this.#player.halt();
    this.#saves = null; // If the same server answers again, the card is loaded again.
  }

  #reload = oneAtATime(async () => {
    const question = this.#choices.question;
    const fingerprint = JSON.stringify([question, this.#saves]);
    this.#showWaitingNote(question.placePhoto);
    this.#loadedAt = Infinity; // No retry is due while a load is under way.
    document.body.classList.add("loading");
    try {
      const answer = await askJson("card", question);
      const isLatest = JSON.stringify(question) === JSON.stringify(this.#choices.question);
      this.#showAnswer(answer, fingerprint, isLatest);
    } catch (error) {
      this.#showFailure(error);
    }
    document.body.classList.remove("loading");
    this.#loadedAt = performance.now();
  });

  #showWaitingNote(placePhoto) {
    let note = this.#player.view ? WAITING_NOTES.usual : WAITING_NOTES.first;
    if (placePhoto && placePhoto !== this.#analysedPhoto) note = WAITING_NOTES.photo;
    this.#analysedPhoto = placePhoto ?? this.#analysedPhoto;
    setText(byId("waiting"), note);
  }

  // An answer to earlier choices still updates the picture, but must not undo the form.
  #showAnswer(answer, fingerprint, isLatest) {
    setText(byId("title"), answer.title);
    document.title = `${answer.title} · fwrender`;
    this.#hasProblems = answer.problems.length > 0;
    showProblems(answer.problems, !answer.isTemplate || !answer.form);
    showWarnings(answer.warnings ?? [], !answer.isTemplate);
    if (answer.form && isLatest) this.#form.show(answer.form, answer);
    if (answer.view) this.#showView(answer.view);
    if (!isLatest) return;
    this.#variableToShow = null;
    this.#tools.show(answer);
    this.#making.show({ output: answer.output, fingerprint, blocker: this.#blocker(answer) });
  }

  // Why the card cannot be made yet, or null if it can.
  #blocker({ problems, form, output }) {
    if (problems.length) return "Fix the problem that is shown on the picture.";
    if (Object.keys(form.problems).length) return this.#form.firstProblem();
    return output.problem ? asSentence(output.problem) : null;
  }

  #showView(view) {
    const player = this.#player;
    setText(byId("status"), `${view.width}×${view.height} · ${rounded(view.fps, 2)} fps`);
    byId("play").disabled = false;
    byId("mute").disabled = !view.hasSound;
    Object.assign(byId("scrubber"), { disabled: false, max: view.frames - 1 });
    this.#timeline.show(view);
    const time = player.view ? this.#momentShowing(this.#variableToShow, view) : view.opening;
    player.show(view, time);
  }

  #showVariable(name) {
    if (document.body.classList.contains("loading")) {
      this.#variableToShow = name;
      return;
    }
    const time = this.#player.view && this.#momentShowing(name, this.#player.view);
    if (time !== null) this.#player.showMoment(time);
  }

  // A moment at which a variable's value can be seen, or null if the playhead should stay.
  #momentShowing(name, view) {
    const spans = Object.hasOwn(view.visibleSpans, name) ? view.visibleSpans[name] : [];
    const isVisibleAt = (time) => spans.some(([start, end]) => start <= time && time <= end);
    if (!spans.length || this.#player.isPlaying || isVisibleAt(this.#player.time)) return null;
    if (isVisibleAt(view.opening)) return view.opening;
    const [start, end] = spans[0];
    return Math.min(start + SETTLED_S, (start + end) / 2);
  }

  #showTime() {
    const player = this.#player;
    this.#timeline.moveTo(player.time);
    this.#tools.showCommand();
    document.body.classList.toggle("playing", player.isPlaying);
    byId("play").ariaLabel = player.isPlaying ? "Pause" : "Play";
    const scrubber = byId("scrubber");
    scrubber.value = player.frame;
    scrubber.ariaValueText = `${player.time.toFixed(2)} seconds`;
    scrubber.style.setProperty("--played", `${(100 * player.frame) / scrubber.max}%`);
  }

  #showFailure(error) {
    if (error.status === GONE) return this.#reload(); // The server has forgotten this tab.
    if (!error.status) return; // The server has stopped, and the page says so.
    this.#hasProblems = true;
    showProblems([{ message: error.message }], false);
    this.#tools.forgetCommand();
  }

  #connectTransport() {
    const player = this.#player;
    byId("play").onclick = () => player.toggle();
    byId("scrubber").oninput = () => player.seek(byId("scrubber").value / player.view.fps);
    byId("mute").onclick = () => {
      const isMuted = byId("mute").ariaPressed !== "true";
      byId("mute").ariaPressed = isMuted;
      player.sound.setMuted(isMuted);
    };
  }
}

// A file that is dropped beside a drop target must not replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}

let page = null;
followServer({
  onStatus: (status) => {
    if (status.scene === null) return location.replace("./"); // There is no such template.
    page ??= new CardPage(status);
    page.takeStatus(status);
  },
  onStopped: () => page?.stop(),
});
