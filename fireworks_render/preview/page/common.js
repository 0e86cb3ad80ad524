// Talking to the server, and making elements. Users' text only ever goes in as text.

export const $ = (id) => document.getElementById(id);
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Throws an error with the server's message and its `status`, which is missing if it has gone.
export async function ask(route, question = {}) {
  const response = await fetch(route, { method: "POST", body: JSON.stringify(question) });
  if (response.ok) return response;
  throw Object.assign(new Error(await response.json()), { status: response.status });
}

// Calls that come while `work` runs become one more run after it, so nothing stale queues up.
export function oneAtATime(work) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

export function placeName({ file, line }) {
  return file.split(/[\\/]/).pop() + (line ? `:${line}` : "");
}
