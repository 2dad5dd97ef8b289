"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const lastFrame = data.steps.length - 1;
const speeds = [...new Set([0.5, 1, 2, 4, 8, 15, 30, data.speed])].sort((a, b) => a - b);
const regions = Object.entries(data.regions).map(([id, frames]) => ({ id, frames: decode(frames) }));

let current = 0;
let playTimer = null;
let addressTimer = null;

// Each item of a frame is an element's index, or [start, length] of a run in the frame before.
function decode(frames) {
  let previous = [];
  return frames.map((items) => {
    previous = items.flatMap((item) =>
      Array.isArray(item) ? previous.slice(item[0], item[0] + item[1]) : item,
    );
    return previous;
  });
}

function show(index, notice = "") {
  current = Math.max(0, Math.min(index, lastFrame));
  for (const region of regions) {
    const markup = region.frames[current].map((item) => data.elements[item]).join("");
    // A screen reader would announce a region again even if the same text were put in it.
    if (markup !== region.markup) {
      byId(region.id).innerHTML = region.markup = markup;
    }
  }
  byId("notice").textContent = notice;
  byId("slider").value = current;
  byId("slider").setAttribute("aria-valuetext", byId("count").textContent);
  revealLitLines();
  updateAddress();
}

function revealLitLines() {
  for (const panel of document.querySelectorAll("#code, #table")) {
    const lit = [...panel.querySelectorAll(".lit")].map((line) => line.getBoundingClientRect());
    if (lit.length) {
      reveal(panel, lit[0].top, lit.at(-1).bottom);
    }
  }
}

// Scroll the panel and never the page, aiming for the part of the panel that is on the screen.
function reveal(panel, top, bottom) {
  const box = panel.getBoundingClientRect();
  const onScreen = [Math.max(box.top, 0), Math.min(box.bottom, document.querySelector("footer").getBoundingClientRect().top)];
  const [from, to] = onScreen[1] - onScreen[0] >= bottom - top ? onScreen : [box.top, box.bottom];
  const margin = Math.max(0, Math.min(40, (to - from - (bottom - top)) / 2));
  panel.scrollTop += Math.min(top - from - margin, Math.max(0, bottom - to + margin));
}

function updateAddress() {
  const hash = `#step=${data.steps[current]}`;
  clearTimeout(addressTimer);
  try {
    history.replaceState(null, "", location.href.split("#")[0] + hash);
  } catch {
    // A sandboxed frame may refuse, and the page works without it.
  }
  // Browsers also limit how often the address may change.
  if (location.hash !== hash) {
    addressTimer = setTimeout(updateAddress, 1000);
  }
}

function followAddress() {
  const match = /^#step=(\d+)$/.exec(location.hash);
  goToStep(match ? Number(match[1]) : data.steps[0]);
}

function goToStep(step) {
  const gaps = data.steps.map((kept) => Math.abs(kept - step));
  const nearest = gaps.indexOf(Math.min(...gaps));
  const notice = data.words.leftOut.replace("{step}", step).replace("{nearest}", data.steps[nearest]);
  go(nearest, gaps[nearest] ? notice : "");
}

function setPlaying(playing) {
  clearInterval(playTimer);
  playTimer = playing ? setInterval(playOn, 1000 / speeds[byId("speed").selectedIndex]) : null;
  byId("play").textContent = playing ? data.words.pause : data.words.play;
}

function playOn() {
  show(current + 1);
  if (current === lastFrame || data.stops.pause.includes(current)) {
    setPlaying(false);
  }
}

function toggle() {
  if (playTimer === null && current === lastFrame) {
    show(0);
  }
  setPlaying(playTimer === null);
}

function go(index, notice) {
  setPlaying(false);
  show(index, notice);
}

function forwardTo(stops) {
  go(stops.find((index) => index > current) ?? lastFrame);
}

function backTo(stops) {
  go(stops.filter((index) => index < current).pop() ?? 0);
}

function changeSpeed(by) {
  const menu = byId("speed");
  menu.selectedIndex = Math.max(0, Math.min(menu.selectedIndex + by, speeds.length - 1));
  setPlaying(playTimer !== null);
}

function askForStep() {
  const step = parseInt(prompt(data.words.go), 10);
  if (!Number.isNaN(step)) {
    goToStep(step);
  }
}

const buttons = {
  first: () => go(0),
  previous: () => go(current - 1),
  play: toggle,
  next: () => go(current + 1),
  last: () => go(lastFrame),
};

const keys = {
  " ": toggle,
  ".": toggle,
  b: toggle,
  arrowright: buttons.next,
  pagedown: buttons.next,
  arrowleft: buttons.previous,
  pageup: buttons.previous,
  "shift+arrowright": () => forwardTo(data.stops.dequeue),
  "shift+arrowleft": () => backTo(data.stops.dequeue),
  "]": () => forwardTo(data.stops.level),
  "[": () => backTo(data.stops.level),
  home: buttons.first,
  end: buttons.last,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  g: askForStep,
};

function belongsToBrowser(event, key) {
  const focused = document.activeElement;
  const scrolls = (element) => element.scrollHeight > element.clientHeight + 1;
  // Some keyboards type a bracket with Alt or AltGr.
  const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(key));
  const pressesControl = key === " " && focused.matches("button, select");
  // A presenter's remote sends Page Up and Page Down, so they step wherever there is nothing to scroll.
  const turnsPage = key.startsWith("page") && [focused, document.documentElement].some(scrolls);
  const scrollsSideways = key.startsWith("arrow") && focused.scrollWidth > focused.clientWidth + 1;
  return isChord || pressesControl || turnsPage || scrollsSideways;
}

function onKey(event) {
  const key = event.key.toLowerCase();
  const action = (event.shiftKey && keys[`shift+${key}`]) || keys[key];
  if (action && !belongsToBrowser(event, key)) {
    event.preventDefault();
    action();
  }
}

function start() {
  for (const [name, action] of Object.entries(buttons)) {
    byId(name).addEventListener("click", action);
  }
  for (const speed of speeds) {
    const label = data.words.speed.replace("{speed}", speed);
    byId("speed").add(new Option(label, speed, false, speed === data.speed));
  }
  byId("marks").append(...data.stops.pause.map((index) => new Option("", index)));
  byId("slider").max = lastFrame;
  byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
  byId("speed").addEventListener("change", () => changeSpeed(0));
  document.addEventListener("keydown", onKey);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", revealLitLines);
  followAddress();
}

start();
