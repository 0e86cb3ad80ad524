// The soundtrack, fetched a piece at a time just ahead of the clock.

import { ask } from "./server.js";

const SAMPLE_RATE = 48000;
const PIECE_S = 2; // The same number is in sound_source.py.
const PIECES_AHEAD = 2;
const PIECES_KEPT = 32;
const START_DELAY_S = 0.05; // This leaves time to schedule the first piece.

export class Sound {
  #context;
  #gain;
  #volume = 1;
  #view;
  #pieces = new Map();
  // While playing, `zero` is the audio context's time at the scene's start.
  #run = null;

  setMuted(isMuted) {
    this.#volume = isMuted ? 0 : 1;
    if (this.#gain) this.#gain.gain.value = this.#volume;
  }

  // Fetch the first piece for playing from a time. Browsers allow sound only after a gesture.
  async prepare(view, time) {
    if (view !== this.#view) this.#pieces.clear();
    this.#view = view;
    if (!view.hasSound) return;
    if (!this.#context) {
      this.#context = new AudioContext({ sampleRate: SAMPLE_RATE });
      this.#gain = new GainNode(this.#context, { gain: this.#volume });
      this.#gain.connect(this.#context.destination);
    }
    this.#context.resume();
    await this.#piece(Math.floor(time / PIECE_S));
  }

  // Returns the seconds until `time` is heard.
  start(time) {
    if (!this.#view.hasSound) return 0;
    this.#run = {
      zero: this.#context.currentTime + START_DELAY_S - time,
      startTime: time,
      nextPiece: Math.floor(time / PIECE_S),
      sources: new Set(),
    };
    return START_DELAY_S + (this.#context.outputLatency || 0);
  }

  // Schedule the next piece if it is nearly due. Call this often while playing.
  async keepUp(time) {
    const run = this.#run;
    const scheduleUntil = Math.min(time + PIECES_AHEAD * PIECE_S, this.#view.duration);
    if (!run || run.nextPiece * PIECE_S >= scheduleUntil) return;
    const number = run.nextPiece;
    run.nextPiece += 1;
    const buffer = await this.#piece(number);
    if (run !== this.#run) return;
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    const due = run.zero + number * PIECE_S;
    const begin = Math.max(due, run.zero + run.startTime, this.#context.currentTime);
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
      const [oldest] = this.#pieces.keys();
      if (this.#pieces.size >= PIECES_KEPT) this.#pieces.delete(oldest);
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
  const left = buffer.getChannelData(0);
  const right = buffer.getChannelData(1);
  for (let index = 0; 2 * index < samples.length; index++) {
    left[index] = samples[2 * index];
    right[index] = samples[2 * index + 1];
  }
  return buffer;
}
