// The clock and the picture. The clock never waits: frames that would be late are not asked for.

import { ask, clamp, oneAtATime, sleep } from "./common.js";
import { Sound } from "./sound.js";

const BYTES_AHEAD = 160e6; // Of frames fetched early, so that a calm passage pays for a busy one.
const now = () => performance.now() / 1000;

export class Player {
  view = null;
  frame = 0; // At the playhead.
  playing = false;
  sound = new Sound();
  #canvas;
  #onChange;
  #onError;
  #run = null; // While playing: {zero: now() at the scene's 0, ready: frames that wait their turn}

  constructor(canvas, { onChange, onError }) {
    this.#canvas = canvas;
    this.#onChange = onChange;
    this.#onError = onError;
  }

  get time() {
    return this.view ? this.frame / this.view.fps : 0;
  }

  // Another version of the scene, at the same moment.
  show(view, time = this.time) {
    this.view = view;
    this.seek(time);
  }

  seek(time) {
    if (!this.view) return;
    this.frame = clamp(Math.round(time * this.view.fps), 0, this.view.frames - 1);
    this.#run = null;
    this.sound.stop();
    this.#onChange();
    this.#draw();
  }

  play() {
    if (!this.view) return;
    this.playing = true;
    this.seek(this.frame === this.view.frames - 1 ? 0 : this.time);
  }

  pause() {
    this.playing = false;
    this.seek(this.time);
  }

  #draw = oneAtATime(async () => {
    this.#canvas.ariaBusy = true;
    try {
      if (this.playing) await this.#playOn();
      else this.#paint(await this.#fetch(this.frame, false));
    } catch (error) {
      this.#fail(error);
    }
    this.#canvas.ariaBusy = false;
  });

  #fail(error) {
    this.playing = false;
    this.#run = null;
    this.sound.stop();
    this.#onChange();
    this.#onError(error);
  }

  // Until the next seek, pause or change of scene.
  async #playOn() {
    const { view, time } = this;
    const run = (this.#run = { zero: Infinity, ready: [] });
    const first = this.frame;
    let [latest] = await Promise.all([this.#fetch(first, true), this.sound.prepare(view, time)]);
    this.#paint(latest);
    if (run !== this.#run) return;
    run.zero = now() + this.sound.start(time) - time;
    this.#canvas.ariaBusy = false;
    this.#tick(run);
    let asked = first;
    while (run === this.#run) {
      const due = Math.ceil((now() - run.zero) * view.fps);
      const next = Math.max(due, asked + 1, latest.number + 1);
      if (next >= view.frames || run.ready.length * latest.pixels.data.length > BYTES_AHEAD) {
        await sleep(5);
      } else {
        latest = await this.#fetch((asked = next), true);
        run.ready.push(latest);
      }
    }
  }

  #tick(run) {
    if (run !== this.#run) return;
    const { fps, frames, loops } = this.view;
    const due = Math.max(Math.floor((now() - run.zero) * fps), this.frame);
    if (due >= frames) {
      this.playing = loops;
      return this.seek(loops ? 0 : Infinity);
    }
    const shown = run.ready.findLast((frame) => frame.number <= due);
    run.ready = run.ready.filter((frame) => frame.number > due);
    if (shown) this.#paint(shown);
    if (due !== this.frame) {
      this.frame = due;
      this.#onChange();
    }
    this.sound.keepUp(this.time).catch((error) => this.#fail(error));
    // A hidden tab has no animation frames, but should still be heard.
    const again = () => this.#tick(run);
    const timer = setTimeout(() => (cancelAnimationFrame(request), again()), 100);
    const request = requestAnimationFrame(() => (clearTimeout(timer), again()));
  }

  async #fetch(frame, playing) {
    const { id, width, height } = this.view;
    const response = await ask("frame", { view: id, frame, playing });
    const pixels = new ImageData(new Uint8ClampedArray(await response.arrayBuffer()), width, height);
    return { pixels, id, number: Number(response.headers.get("X-Frame")) };
  }

  #paint({ pixels, id, number }) {
    const canvas = this.#canvas;
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) {
      Object.assign(canvas, { width: pixels.width, height: pixels.height });
      canvas.style.setProperty("--aspect", pixels.width / pixels.height);
    }
    canvas.getContext("2d").putImageData(pixels, 0, 0);
    Object.assign(canvas.dataset, { view: id, frame: number });
    document.body.classList.add("drawn");
  }
}
