// The first page: a picture of each template, which opens that template.

import { byId, element } from "./common.js";
import { askJson, followServer } from "./server.js";

const SLOW_PICTURE_MS = 5000; // Only compiling the renderer takes this long.

function templateItem({ name, title, description }) {
  // A blurred copy fills the sides of a picture that is narrower than its frame.
  const pictures = [element("img", { className: "backing", alt: "" }), element("img", { alt: "" })];
  const link = element(
    "a",
    { href: `?${new URLSearchParams({ template: name })}` },
    element("span", { className: "frame" }, ...pictures),
    element("h2", {}, title),
    element("p", {}, description),
  );
  link.dataset.template = name;
  return element("li", {}, link);
}

async function showPicture(link) {
  const response = await fetch(`gallery/${link.dataset.template}`).catch(() => null);
  if (response?.ok) {
    const address = URL.createObjectURL(await response.blob());
    for (const picture of link.querySelectorAll("img")) picture.src = address;
    link.classList.add("has-picture");
  }
  link.classList.add("loaded");
}

followServer({ onStatus: () => {} });
const templates = await askJson("templates");
byId("templates").append(...templates.map(templateItem));

// The pictures are asked for one at a time, so that a chosen card never waits behind them all.
const timer = setTimeout(() => (byId("first-start").hidden = false), SLOW_PICTURE_MS);
for (const link of byId("templates").querySelectorAll("a")) {
  await showPicture(link);
  clearTimeout(timer);
  byId("first-start").hidden = true;
}
