// The soundtrack, fetched a piece at a time just ahead of the clock.

import { ask } from "./common.js";

const SAMPLE_RATE = 48000;
const PIECE_S = 2; // As in sound_source.py.
const PIECES_AHEAD = 2;
const PIECES_KEPT = 32;
const START_DELAY_S = 0.05; // Time for the first piece to be scheduled.

export class Sound {
  #context;
  #gain;
  #muted = false;
  #view;
  #pieces = new Map();
  #run = null; // {zero: the context's time at the scene's 0, next: a piece's number, sources}

  set muted(muted) {
    this.#muted = muted;
    if (this.#gain) this.#gain.gain.value = muted ? 0 : 1;
  }

  // Fetch what playing from a time needs first. Browsers allow sound only after a gesture.
  async prepare(view, time) {
    if (view !== this.#view) this.#pieces.clear();
    this.#view = view;
    if (!view.sound) return;
    if (!this.#context) {
      this.#context = new AudioContext({ sampleRate: SAMPLE_RATE });
      this.#gain = new GainNode(this.#context, { gain: this.#muted ? 0 : 1 });
      this.#gain.connect(this.#context.destination);
    }
    this.#context.resume();
    await this.#piece(Math.floor(time / PIECE_S));
  }

  // Returns the seconds until `time` is heard.
  start(time) {
    if (!this.#view.sound) return 0;
    const zero = this.#context.currentTime + START_DELAY_S - time;
    this.#run = { zero, from: time, next: Math.floor(time / PIECE_S), sources: new Set() };
    return START_DELAY_S + (this.#context.outputLatency || 0);
  }

  // Call this often while playing.
  async keepUp(time) {
    const run = this.#run;
    const horizon = Math.min(time + PIECES_AHEAD * PIECE_S, this.#view.duration);
    if (!run || run.next * PIECE_S >= horizon) return;
    const number = run.next++;
    const buffer = await this.#piece(number);
    if (run !== this.#run) return;
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    const due = run.zero + number * PIECE_S;
    const begin = Math.max(due, run.zero + run.from, this.#context.currentTime);
    source.connect(this.#gain);
    source.start(begin, begin - due);
    source.onended = () => run.sources.delete(source);
    run.sources.add(source);
  }

  stop() {
    this.#run?.sources.forEach((source) => source.stop());
    this.#run = null;
  }

  #piece(number) {
    if (!this.#pieces.has(number)) {
      if (this.#pieces.size >= PIECES_KEPT) this.#pieces.delete(this.#pieces.keys().next().value);
      const piece = fetchPiece(this.#view, number);
      piece.catch(() => this.#pieces.delete(number));
      this.#pieces.set(number, piece);
    }
    return this.#pieces.get(number);
  }
}

async function fetchPiece(view, piece) {
  const response = await ask("sound", { view: view.id, piece });
  const samples = new Float32Array(await response.arrayBuffer());
  const length = Math.max(samples.length / 2, 1);
  const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: SAMPLE_RATE });
  const [left, right] = [buffer.getChannelData(0), buffer.getChannelData(1)];
  for (let n = 0; 2 * n < samples.length; n++) {
    left[n] = samples[2 * n];
    right[n] = samples[2 * n + 1];
  }
  return buffer;
}
