// The ruler, the song and a bar for each cue.

import { $, clamp, element, placeName } from "./common.js";

const TICK_STEPS_S = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 14400];
const TICK_GAP_PX = 64;
const BEAT_GAP_PX = 5; // Closer beats would only grey the waveform.
const DRAG_PX = 4; // Less is a click.

export class Timeline {
  #view = null;
  #chosen = -1;

  constructor(player) {
    new ResizeObserver(() => this.#view && this.#drawScale()).observe($("ruler"));
    this.#heedPointer(player);
    $("cues").onclick = ({ target }) => {
      const bar = target.closest(".cue");
      if (!bar) return;
      this.#choose(Number(bar.value));
      player.seek(this.#view.cues[this.#chosen].best);
    };
  }

  show(view) {
    const chosen = this.#view?.cues.length === view.cues.length ? this.#chosen : -1;
    this.#view = view;
    $("tracks").ariaValueMax = view.duration;
    $("length").textContent = `/ ${Number(view.duration.toFixed(2))} s`;
    this.#drawScale();
    this.#drawCues();
    this.#choose(chosen);
  }

  moveTo(time) {
    if (!this.#view) return;
    $("playhead").style.left = this.#share(time);
    $("seconds").textContent = $("tracks").ariaValueNow = time.toFixed(2);
    const beats = this.#view.song?.beats ?? [];
    const index = beats.findLastIndex((beat) => beat.time <= time + 1e-6);
    const [last, next] = [beats[index], beats[index + 1]];
    const number = last && next && last.number + (time - last.time) / (next.time - last.time);
    $("beat").textContent = number ? `beat ${number.toFixed(1)}` : "";
  }

  #share(time) {
    return `${(100 * time) / this.#view.duration}%`;
  }

  #heedPointer(player) {
    const tracks = $("tracks");
    tracks.onpointerdown = (down) => {
      if (down.button || !this.#view) return;
      const wasPlaying = player.playing;
      let dragging = false;
      const drag = ({ clientX }) => {
        if (!dragging) tracks.setPointerCapture(down.pointerId);
        const { left, width } = tracks.getBoundingClientRect();
        dragging = true;
        player.playing = false;
        player.seek(((clientX - left) / width) * this.#view.duration);
      };
      if (!down.target.closest(".cue")) drag(down);
      window.onpointermove = (move) => {
        if (dragging || Math.abs(move.clientX - down.clientX) > DRAG_PX) drag(move);
      };
      window.onpointerup = window.onpointercancel = () => {
        window.onpointermove = window.onpointerup = window.onpointercancel = null;
        if (dragging && wasPlaying && player.frame < this.#view.frames - 1) player.play();
      };
    };
  }

  #drawScale() {
    const { duration, song } = this.#view;
    const pixelsPerSecond = $("ruler").clientWidth / duration;
    const step = TICK_STEPS_S.find((it) => it * pixelsPerSecond >= TICK_GAP_PX) ?? duration;
    const count = Math.ceil(duration / step - 0.5);
    const ticks = Array.from({ length: count }, (_, n) => {
      const tick = element("span", {}, timeName(n * step));
      tick.style.left = this.#share(n * step);
      return tick;
    });
    $("ruler").replaceChildren(...ticks);

    $("song").hidden = !song;
    if (!song) return;
    $("song-name").textContent = song.name;
    $("song").firstElementChild.setAttribute("viewBox", `0 -1 ${duration} 2`);
    const edge = (sign) =>
      song.levels.map((level, n) => [((n + 0.5) / song.levels.length) * duration, sign * level]);
    $("waveform").setAttribute("d", `M${[...edge(-0.9), ...edge(0.9).reverse()].join("L")}Z`);
    const lines = (beats, height) => {
      const fits = beats.length * BEAT_GAP_PX <= duration * pixelsPerSecond;
      return fits ? beats.map(({ time }) => `M${time} 1v${-height}`).join("") : "";
    };
    $("beats").setAttribute("d", lines(song.beats, 0.5));
    $("bars").setAttribute("d", lines(song.beats.filter((beat) => beat.is_bar), 2));
  }

  // Each bar goes in the first lane that is free.
  #drawCues() {
    const { cues, duration } = this.#view;
    const laneEnds = [];
    const inOrder = [...cues.entries()].sort(([, a], [, b]) => a.launch - b.launch);
    const bars = inOrder.map(([index, cue]) => {
      const [launch, at, end] = [cue.launch, cue.at, cue.end].map((it) => clamp(it, 0, duration));
      const free = laneEnds.findIndex((laneEnd) => laneEnd < launch);
      const lane = free < 0 ? laneEnds.length : free;
      laneEnds[lane] = end;
      const rise = element("i");
      const title = `${cue.label}: ${cue.at.toFixed(2)} to ${cue.end.toFixed(2)} s`;
      const properties = { className: `cue ${cue.kind}`, value: index, title };
      const bar = element("button", properties, rise, element("span", {}, cue.label));
      rise.style.width = `${(100 * (at - launch)) / (end - launch || 1)}%`;
      bar.style.gridRow = lane + 1;
      bar.style.marginLeft = this.#share(launch);
      bar.style.width = this.#share(Math.max(end - launch, 0));
      return bar;
    });
    $("cues").replaceChildren(...bars);
  }

  #choose(index) {
    const wasChosen = this.#chosen >= 0;
    this.#chosen = index;
    for (const bar of $("cues").children) bar.ariaPressed = Number(bar.value) === index;
    const place = this.#view.cues[index]?.place;
    if (!place && !wasChosen) return;
    $("chosen-place").textContent = place ? placeName(place) : "";
    $("chosen-line").textContent = $("chosen").title = place?.source_line.trim() ?? "";
  }
}

function timeName(seconds) {
  if (seconds < 60) return `${Number(seconds.toFixed(1))} s`;
  return `${Math.floor(seconds / 60)}:${String(Math.round(seconds % 60)).padStart(2, "0")}`;
}
