// Talking to the server, and noticing when it stops or starts again.

import { byId, byteSize, setText, sleep } from "./common.js";

const STATUS_EVERY_MS = 150;
const STOPPING = 503;
const TAB_ID = crypto.randomUUID();

export const TEMPLATE = new URLSearchParams(location.search).get("template");

let largestUpload = Infinity;

// The address that the command prints ends with a token. All the tabs on this port share it.
function takeTokenFromAddress() {
  if (!location.hash) return;
  localStorage.setItem("token", location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
}
takeTokenFromAddress();
addEventListener("hashchange", takeTokenFromAddress);

// A refusal throws an error with the server's message and a `status`.
// If the server has stopped, the error has no `status`.
async function post(route, body, signal) {
  const headers = { "X-Token": localStorage.getItem("token") ?? "" };
  const response = await fetch(route, { method: "POST", headers, body, signal });
  if (response.ok) return response;
  const error = new Error(await response.json());
  if (response.status !== STOPPING) error.status = response.status;
  throw error;
}

export function ask(route, question = {}, signal = null) {
  return post(route, JSON.stringify({ tab: TAB_ID, template: TEMPLATE, ...question }), signal);
}

export async function askJson(route, question) {
  const response = await ask(route, question);
  return response.json();
}

export function uploadLimit() {
  return byteSize(largestUpload);
}

// Returns the upload's {id, name}. `kind` tells the server what the file must be.
export async function upload(file, kind) {
  if (file.size > largestUpload) {
    const cause = `${file.name} is larger than the limit of ${uploadLimit()}`;
    throw new Error(`${cause}; choose a smaller file`);
  }
  await post("may-upload", "{}"); // A browser may not report a refusal that interrupts an upload.
  const response = await post(`upload?${new URLSearchParams({ name: file.name, kind })}`, file);
  return response.json();
}

// Keep asking for the server's status. After a restart the page loads afresh, to match the server.
export async function followServer({ onStatus, onStopped = () => {} }) {
  let launch = null;
  setText(byId("port-option"), `--port ${location.port || 80}`);
  while (true) {
    const status = await askJson("status").catch(() => null);
    if (status && launch && status.launch !== launch) return location.reload();
    byId("stopped").hidden = status !== null;
    document.querySelector("main").inert = status === null;
    if (status) {
      launch = status.launch;
      largestUpload = status.largestUpload;
      onStatus(status);
    } else {
      onStopped();
    }
    await sleep(STATUS_EVERY_MS);
  }
}
