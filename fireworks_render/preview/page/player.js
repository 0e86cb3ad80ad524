// The clock and the picture. The clock never waits, so frames that would be late are skipped.

import { clamp, oneAtATime, sleep } from "./common.js";
import { ask } from "./server.js";
import { Sound } from "./sound.js";

// Frames are fetched early, up to this many bytes, so that a calm passage pays for a busy one.
const BYTES_AHEAD = 160e6;
const IDLE_MS = 5;
const HIDDEN_TICK_MS = 100; // A hidden tab gets no animation frames, but its sound must go on.
// A frame that arrives within this time is still shown, so that dragging shows pictures.
const STALE_AFTER_MS = 300;

function now() {
  return performance.now() / 1000;
}

export class Player {
  view = null;
  frame = 0; // The frame at the playhead.
  isPlaying = false;
  sound = new Sound();
  // If this is true, Play starts at the beginning unless the user has moved the playhead, and
  // the picture returns to the opening moment afterwards. The last frame is often black.
  playsWholeCard = false;
  #hasUserMoved = false;
  #canvas;
  #listeners;
  #wantedTime = 0; // This can be past the end, while the scene is briefly shorter.
  #pendingStill = null;
  // While playing, `zero` is the value of now() at the scene's start, and `ready` holds the
  // frames that are waiting for their turn.
  #run = null;

  constructor(canvas, { onMove, onPaint, onError }) {
    this.#canvas = canvas;
    this.#listeners = { onMove, onPaint, onError };
  }

  get time() {
    return this.view ? this.frame / this.view.fps : 0;
  }

  // Show another version of the scene. If the time is null, the playhead stays where it was put.
  show(view, time) {
    this.view = view;
    if (time === null) this.#goTo(this.#wantedTime);
    else this.showMoment(time);
  }

  // Go to a moment that the page has chosen. `seek` is for a moment that the user has chosen.
  showMoment(time) {
    this.#hasUserMoved = false;
    this.#goTo(time);
  }

  seek(time) {
    if (!this.view) return;
    this.#hasUserMoved = true;
    this.#goTo(clamp(time, 0, this.view.duration));
    this.#cancelStaleStill();
  }

  play() {
    if (!this.view) return;
    this.isPlaying = true;
    const isAtEnd = this.frame === this.view.frames - 1;
    const startsOver = isAtEnd || (this.playsWholeCard && !this.#hasUserMoved);
    this.seek(startsOver ? 0 : this.time);
  }

  pause() {
    this.isPlaying = false;
    this.seek(this.time);
  }

  toggle() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  // Stop without asking for another frame.
  halt() {
    this.isPlaying = false;
    this.#endRun();
  }

  #goTo(time) {
    this.#wantedTime = time;
    this.frame = clamp(Math.round(time * this.view.fps), 0, this.view.frames - 1);
    this.#endRun();
    this.#draw();
  }

  #endRun() {
    this.#run = null;
    this.sound.stop();
    this.#listeners.onMove();
  }

  // A view's first frame is never cancelled. It is slow because it prepares the scenery, and any
  // other frame would have to do the same.
  #cancelStaleStill() {
    const still = this.#pendingStill;
    if (!still || still.frame === this.frame || still.viewId !== this.#canvas.dataset.view) return;
    const waitedMs = performance.now() - still.startedAt;
    setTimeout(() => still.controller.abort(), STALE_AFTER_MS - waitedMs);
  }

  #draw = oneAtATime(async () => {
    this.#canvas.ariaBusy = true;
    try {
      if (this.isPlaying) await this.#playRun();
      else await this.#drawStill();
    } catch (error) {
      if (error.name !== "AbortError") this.#fail(error);
    }
    this.#canvas.ariaBusy = false;
  });

  #fail(error) {
    this.halt();
    this.#listeners.onError(error);
  }

  async #drawStill() {
    const controller = new AbortController();
    const { frame, view } = this;
    this.#pendingStill = { controller, frame, viewId: view.id, startedAt: performance.now() };
    try {
      this.#paint(await this.#fetchFrame(frame, false, controller.signal));
    } finally {
      this.#pendingStill = null;
    }
  }

  // Fetch frames until the next seek, pause or change of scene.
  async #playRun() {
    const { view, time } = this;
    const run = { zero: Infinity, ready: [] };
    this.#run = run;
    let asked = this.frame;
    let [latest] = await Promise.all([
      this.#fetchFrame(asked, true),
      this.sound.prepare(view, time),
    ]);
    this.#paint(latest);
    if (run !== this.#run) return;
    run.zero = now() + this.sound.start(time) - time;
    this.#canvas.ariaBusy = false;
    this.#tick(run);
    while (run === this.#run) {
      const due = Math.ceil((now() - run.zero) * view.fps);
      const next = Math.max(due, asked + 1, latest.number + 1);
      const bytesAhead = run.ready.length * latest.pixels.data.length;
      if (next >= view.frames || bytesAhead > BYTES_AHEAD) {
        await sleep(IDLE_MS);
      } else {
        asked = next;
        latest = await this.#fetchFrame(next, true);
        run.ready.push(latest);
      }
    }
  }

  // Move the clock on, and paint the latest frame that is due.
  #tick(run) {
    if (run !== this.#run) return;
    const { fps, frames } = this.view;
    const due = Math.max(Math.floor((now() - run.zero) * fps), this.frame);
    if (due >= frames) return this.#reachEnd();
    const latestDue = run.ready.findLast((frame) => frame.number <= due);
    run.ready = run.ready.filter((frame) => frame.number > due);
    if (latestDue) this.#paint(latestDue);
    if (due !== this.frame) {
      this.frame = due;
      this.#wantedTime = this.time;
      this.#listeners.onMove();
    }
    this.sound.keepUp(this.time).catch((error) => this.#fail(error));
    onNextRefresh(() => this.#tick(run));
  }

  #reachEnd() {
    const { loops, opening, duration } = this.view;
    this.isPlaying = loops;
    if (loops) this.seek(0);
    else if (this.playsWholeCard) this.showMoment(opening);
    else this.seek(duration);
  }

  async #fetchFrame(frame, playing, signal) {
    const { id, width, height } = this.view;
    const response = await ask("frame", { view: id, frame, playing }, signal);
    const bytes = new Uint8ClampedArray(await response.arrayBuffer());
    const number = Number(response.headers.get("X-Frame"));
    return { pixels: new ImageData(bytes, width, height), viewId: id, number };
  }

  #paint({ pixels, viewId, number }) {
    const canvas = this.#canvas;
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) {
      Object.assign(canvas, { width: pixels.width, height: pixels.height });
      canvas.style.setProperty("--aspect", pixels.width / pixels.height);
    }
    canvas.getContext("2d").putImageData(pixels, 0, 0);
    Object.assign(canvas.dataset, { view: viewId, frame: number });
    document.body.classList.add("drawn");
    if (!this.isPlaying) this.#listeners.onPaint();
  }
}

function onNextRefresh(callback) {
  const timer = setTimeout(callOnce, HIDDEN_TICK_MS);
  const request = requestAnimationFrame(callOnce);
  function callOnce() {
    clearTimeout(timer);
    cancelAnimationFrame(request);
    callback();
  }
}
