// Small helpers for the whole page. Users' text only ever enters the page as text.

export function byId(id) {
  return document.getElementById(id);
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Setting the same text again would clear the user's selection, and make screen readers repeat it.
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// Setting the same address again would fetch the picture again.
export function setSource(picture, address) {
  if (picture.getAttribute("src") !== address) picture.src = address;
}

export function sleep(milliseconds) {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

export function rounded(value, decimals) {
  return Number(value.toFixed(decimals));
}

// Where a pointer is on an element, as [x, y] in fractions of the element's size.
export function pointOn(target, event) {
  const box = target.getBoundingClientRect();
  const x = (event.clientX - box.left) / box.width;
  const y = (event.clientY - box.top) / box.height;
  return [rounded(clamp(x, 0, 1), 2), rounded(clamp(y, 0, 1), 2)];
}

// Wrap a function so that all the calls made while it runs become one more run afterwards.
// Each call resolves when there is nothing left to run.
export function oneAtATime(work) {
  let running = null;
  let isWanted = false;
  async function runWhileWanted() {
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    isWanted = true;
    running ??= runWhileWanted();
    return running;
  };
}

// The server's messages are written to follow a file's name, without a capital or a full stop.
export function asSentence(message) {
  const startsWithFileName = /^\S+\.\w+/.test(message);
  const text = startsWithFileName ? message : message.charAt(0).toUpperCase() + message.slice(1);
  return /[.?]$/.test(text) ? text : `${text}.`;
}

export function byteSize(bytes) {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} KB`;
  return `${rounded(bytes / 1e6, 1)} MB`;
}

export function locationName({ file, line }) {
  const name = file.split(/[\\/]/).pop();
  return line ? `${name}:${line}` : name;
}
