// Watches Streamlit's sliders, which tell Python nothing until they are released. It asks for the
// frames at a slider's stops and shows them, until the page has been drawn for the new value.

import { changed, revive } from "./frames.js";
import { loadFormulas, showWords } from "./words.js";

const LINGER = 80; // milliseconds over a slider, which tell a reach for it from a pass across it
const PATIENCE = 3000; // milliseconds, after which a request counts as lost
const DRAG_PAUSE = 90; // milliseconds between the requests of a dragged boundary
const AHEAD = 0.2; // of a slider's length, on each side of the hand

let page = null; // the component's element, its way to Python, and what Python says of each slider
let books = {}; // for each slider, the frames of one edition, by stop
let hand = null; // the slider that has been taken, until the page has caught up with it
let drag = null; // likewise the boundary, which has no stops: each frame is asked for as it is needed
let [askedAt, isWaiting, lingering] = [0, false, 0];

const inputAt = (target) => target.closest?.('[data-testid="stSlider"]')?.querySelector("input");
const keyOf = (element) => element.closest('[class*="st-key-"]')?.className.match(/st-key-(\S+)/)[1];
const stopOf = ({ value, min, step }) => Math.round((value - min) / step);

function book(key) {
  const { edition } = page.sliders[key];
  if (books[key]?.edition !== edition) books[key] = { edition, frames: [] };
  return books[key].frames;
}

const mayAsk = () => page && (!isWaiting || performance.now() > askedAt + PATIENCE);

function send(request) {
  [askedAt, isWaiting] = [performance.now(), true];
  page.send({ ...request, askedAt });
}

// Ask for the nearest missing frames, unless those within `ahead` of the stop are all here.
function ask(key, stop, ahead) {
  const slider = page?.sliders[key];
  if (!slider || !mayAsk()) return;
  const away = (other) => Math.abs(other - stop);
  const frames = book(key);
  const stops = [...Array(slider.stops).keys()].filter((i) => !frames[i]).sort((a, b) => away(a) - away(b));
  if (!stops.length || away(stops[0]) > Math.ceil(ahead * slider.stops)) return;
  send({ key, edition: slider.edition, stops });
}

// With null, Python's own come back. With no frame yet, what is there stays, and is dimmed.
function show(frame) {
  // Charts first: they measure the page, which is slow once the words have changed.
  for (const kind of ["chart", "live"]) {
    for (const container of document.querySelectorAll(`[class*="st-key-${kind}-"]`)) {
      const part = frame?.[keyOf(container)] ?? null;
      container.toggleAttribute("data-following", Boolean(part));
      if (frame === undefined) continue;
      if (kind === "chart") container.querySelector(".chart-grid")?.follow(part);
      else showWords(container, part);
    }
  }
}

function letGo() {
  hand = drag = null;
  show(null);
  delete document.body.dataset.held;
}

function follow(mine) {
  if (hand !== mine) return;
  const { key, input } = hand;
  const [slider, stop] = [page.sliders[key], stopOf(input)];
  const isUntouched = stop === hand.from && !hand.hasMoved;
  const isDrawn = isUntouched || !slider || slider.at === stop || slider.edition !== hand.edition;
  // Long work draws the page bit by bit, with this component last.
  const isWorking = () => document.querySelector('[class*="st-key-cancel-"]');
  if (!input.isConnected || (!hand.isDown && (isDrawn || isWorking()))) return letGo();
  requestAnimationFrame(() => follow(mine));
  if (hand.isDown) {
    hand.edition = slider?.edition;
    ask(key, stop, AHEAD);
  }
  if (isUntouched) return;
  const frame = slider && book(key)[stop];
  if (!hand.hasMoved || frame !== hand.frame) show(frame);
  Object.assign(hand, { frame, hasMoved: true });
  document.body.dataset.held = "slider";
}

function take(event, isDown) {
  const input = inputAt(event.target);
  if (!input || !page) return;
  const key = keyOf(input);
  // The last move, which the page has yet to show, has outdated the other sliders' frames.
  if (drag || (hand?.hasMoved && hand.key !== key)) books = {};
  drag = null;
  const before = hand?.key === key ? hand : { from: stopOf(input) };
  const mine = (hand = { ...before, key, input, isDown, edition: page.sliders[key]?.edition });
  requestAnimationFrame(() => follow(mine));
}

function pull(mine) {
  if (drag !== mine || !drag.isDown) return;
  requestAnimationFrame(() => pull(mine));
  if (!drag.change || !mayAsk() || performance.now() < askedAt + DRAG_PAUSE) return;
  send({ drag: drag.change });
  drag.change = null;
}

function takeBoundary({ detail }) {
  if (drag?.isDown) {
    drag.change = detail;
  } else {
    [hand, drag] = [null, { change: detail, isDown: true }];
    pull(drag);
  }
}

function approach({ target }) {
  const input = inputAt(target);
  clearTimeout(lingering);
  if (input && !hand && !drag) lingering = setTimeout(() => ask(keyOf(input), stopOf(input), AHEAD / 3), LINGER);
}

addEventListener("boundarydrag", takeBoundary);
addEventListener("pointerover", approach, true);
addEventListener("focusin", approach, true);
addEventListener("pointerdown", (event) => take(event, true), true);
addEventListener("keydown", (event) => take(event, hand?.isDown), true);
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => [hand, drag].forEach((held) => held && (held.isDown = false)), true);
}

let reading = Promise.resolve(); // messages are unpacked one after another

async function read({ data, parentElement, setTriggerValue }) {
  const unzipped = new Blob([data]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { run, sliders, request, changes } = JSON.parse(await new Response(unzipped).text(), revive);
  if (changes.length) await loadFormulas();
  if (drag && !drag.isDown && run !== page.run) letGo();
  page = { parentElement, run, sliders, send: (wanted) => setTriggerValue("request", wanted) };
  isWaiting = false;
  let frame;
  changes.forEach((change, i) => {
    frame = changed(frame, change);
    if (!request.drag) book(request.key)[request.stops[i]] = frame;
  });
  if (frame && request.drag && drag?.isDown) {
    show(frame);
    document.body.dataset.held = "boundary";
  }
}

export default function mount(component) {
  reading = reading.then(() => read(component)).catch(reportError);
}

export function unmount(parentElement) {
  if (parentElement !== page?.parentElement || parentElement.isConnected) return;
  letGo();
  [page, books] = [null, {}];
}
