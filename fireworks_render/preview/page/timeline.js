// The timeline: a ruler, the song with its bars, and a strip for each cue.

import { byId, clamp, element, locationName, rounded, setText } from "./common.js";

const TICK_STEPS_S = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 14400];
const TICK_GAP_PX = 64;
const BAR_NUMBER_GAP_PX = 48;
const BEAT_GAP_PX = 5; // Closer lines would only make the waveform grey.
const DRAG_PX = 4; // A shorter movement is a click.
const ROUNDING_S = 1e-6;
// The song's drawing runs from -1 at the top to 1 at the bottom.
const WAVEFORM_HEIGHT = 0.9;
const BEAT_LINE_HEIGHT = 0.5;
const BAR_LINE_HEIGHT = 2;

export class Timeline {
  #player;
  #view = null;
  #chosenCue = -1;

  constructor(player) {
    this.#player = player;
    new ResizeObserver(() => this.#view && this.#drawScales()).observe(byId("ruler"));
    byId("tracks").onpointerdown = (event) => this.#followDrag(event);
    byId("cues").onclick = (event) => {
      const strip = event.target.closest(".cue");
      if (!strip) return;
      this.#chooseCue(Number(strip.value));
      player.seek(this.#view.cues[this.#chosenCue].best);
      const isFromPointer = event.detail > 0;
      if (isFromPointer) byId("tracks").focus({ preventScroll: true }); // Space then plays.
    };
  }

  show(view) {
    const hasSameCues = this.#view?.cues.length === view.cues.length;
    this.#view = view;
    byId("tracks").ariaValueMax = view.duration;
    setText(byId("length"), `/ ${rounded(view.duration, 2)} s`);
    this.#drawScales();
    this.#drawCues();
    this.#chooseCue(hasSameCues ? this.#chosenCue : -1);
  }

  moveTo(time) {
    if (!this.#view) return;
    byId("playhead").style.left = this.#percentage(time);
    byId("tracks").ariaValueNow = time.toFixed(2);
    setText(byId("seconds"), time.toFixed(2));
    setText(byId("beat"), musicalTime(this.#view.song?.beats ?? [], time));
  }

  #percentage(time) {
    return `${(100 * time) / this.#view.duration}%`;
  }

  #followDrag(press) {
    if (press.button !== 0 || !this.#view) return;
    const player = this.#player;
    const tracks = byId("tracks");
    const wasPlaying = player.isPlaying;
    let isDragging = false;
    const seekTo = ({ clientX }) => {
      if (!isDragging) tracks.setPointerCapture(press.pointerId);
      isDragging = true;
      const { left, width } = tracks.getBoundingClientRect();
      player.isPlaying = false;
      player.seek(((clientX - left) / width) * this.#view.duration);
    };
    const onMove = (move) => {
      if (isDragging || Math.abs(move.clientX - press.clientX) > DRAG_PX) seekTo(move);
    };
    const listening = new AbortController();
    const onRelease = () => {
      listening.abort();
      if (isDragging && wasPlaying && player.frame < this.#view.frames - 1) player.play();
    };
    if (!press.target.closest(".cue")) seekTo(press);
    addEventListener("pointermove", onMove, { signal: listening.signal });
    addEventListener("pointerup", onRelease, { signal: listening.signal });
    addEventListener("pointercancel", onRelease, { signal: listening.signal });
  }

  #label(text, time) {
    const label = element("span", {}, text);
    label.style.left = this.#percentage(time);
    return label;
  }

  #drawScales() {
    const { duration, song } = this.#view;
    const pixelsPerSecond = byId("ruler").clientWidth / duration;
    const step = TICK_STEPS_S.find((it) => it * pixelsPerSecond >= TICK_GAP_PX) ?? duration;
    const tickCount = Math.round(duration / step); // A label needs half a step of room.
    const times = Array.from({ length: tickCount }, (_, index) => index * step);
    byId("ruler").replaceChildren(...times.map((time) => this.#label(timeName(time), time)));
    byId("song-track").hidden = !song;
    byId("bar-numbers").hidden = !song;
    if (song) this.#drawSong(song, pixelsPerSecond);
  }

  #drawSong({ name, levels, beats }, pixelsPerSecond) {
    const { duration } = this.#view;
    byId("song-track").title = name;
    byId("song-drawing").setAttribute("viewBox", `0 -1 ${duration} 2`);
    const timeOf = (index) => ((index + 0.5) / levels.length) * duration;
    const upper = levels.map((level, index) => [timeOf(index), -WAVEFORM_HEIGHT * level]);
    const lower = upper.map(([time, height]) => [time, -height]).reverse();
    byId("waveform").setAttribute("d", `M${[...upper, ...lower].join("L")}Z`);

    const widthPx = duration * pixelsPerSecond;
    const linesAt = (marks, height) => {
      if (marks.length * BEAT_GAP_PX > widthPx) return "";
      return marks.map(({ time }) => `M${time} 1v${-height}`).join("");
    };
    const bars = beats.filter((beat) => beat.startsBar && 0 <= beat.time && beat.time < duration);
    byId("beats").setAttribute("d", linesAt(beats, BEAT_LINE_HEIGHT));
    byId("bars").setAttribute("d", linesAt(bars, BAR_LINE_HEIGHT));

    // Where there is no room to number every bar, every second, fourth or eighth is numbered.
    let every = 1;
    while (every < bars.length && (bars.length / every) * BAR_NUMBER_GAP_PX > widthPx) every *= 2;
    const numbered = bars.filter(({ bar }) => bar >= 1 && (bar - 1) % every === 0);
    const labels = numbered.map(({ bar, time }) => this.#label(`bar ${bar}`, time));
    byId("bar-numbers").replaceChildren(...labels);
  }

  // Each strip goes in the first lane that is free.
  #drawCues() {
    const { cues, duration } = this.#view;
    const laneEnds = [];
    const byLaunch = [...cues.entries()].sort(([, one], [, other]) => one.launch - other.launch);
    const strips = byLaunch.map(([index, cue]) => {
      const launch = clamp(cue.launch, 0, duration);
      const burst = clamp(cue.at, 0, duration);
      const end = clamp(cue.end, launch, duration);
      const freeLane = laneEnds.findIndex((laneEnd) => laneEnd < launch);
      const lane = freeLane < 0 ? laneEnds.length : freeLane;
      laneEnds[lane] = end;
      const rise = element("i");
      rise.style.width = `${(100 * (burst - launch)) / (end - launch || 1)}%`;
      const strip = element("button", { className: `cue ${cue.kind}`, value: index }, rise);
      strip.append(element("span", {}, cue.label));
      strip.title = `${cue.label}: ${cue.at.toFixed(2)} to ${cue.end.toFixed(2)} s`;
      strip.style.gridRow = lane + 1;
      strip.style.marginLeft = this.#percentage(launch);
      strip.style.width = this.#percentage(end - launch);
      return strip;
    });
    byId("cues").replaceChildren(...strips);
  }

  #chooseCue(index) {
    const hadChosen = this.#chosenCue >= 0;
    this.#chosenCue = index;
    for (const strip of byId("cues").children) strip.ariaPressed = Number(strip.value) === index;
    const location = this.#view.cues[index]?.location;
    if (!location && !hadChosen) return; // The hint stays until a cue is first chosen.
    const line = location?.source_line.trim() ?? "";
    setText(byId("chosen-location"), location ? locationName(location) : "");
    setText(byId("chosen-line"), line);
    byId("chosen").title = line;
  }
}

// The time in the song's bars and beats, both counted from its start, as a scene counts them.
function musicalTime(beats, time) {
  const index = beats.findLastIndex((beat) => beat.time <= time + ROUNDING_S);
  const last = beats[index];
  const next = beats[index + 1];
  if (!last || !next) return "";
  const beat = `beat ${(last.number + (time - last.time) / (next.time - last.time)).toFixed(1)}`;
  return last.bar >= 1 ? `bar ${last.bar} · ${beat}` : beat;
}

function timeName(seconds) {
  if (seconds < 60) return `${rounded(seconds, 1)} s`;
  const secondsPart = String(Math.round(seconds % 60)).padStart(2, "0");
  return `${Math.floor(seconds / 60)}:${secondsPart}`;
}
