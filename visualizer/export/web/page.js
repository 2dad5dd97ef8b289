"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const lastFrame = data.frames.length - 1;
const speeds = [...new Set([0.5, 1, 2, 4, 8, 15, 30, data.speed])].sort((a, b) => a - b);
const smallScreen = matchMedia("(max-width: 760px), (max-height: 480px)");

let current = 0;
let timer = null;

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

function show(index) {
  current = Math.max(0, Math.min(index, lastFrame));
  const frame = data.frames[current];
  const layout = smallScreen.matches ? data.layouts.narrow : data.layouts.wide;
  layout.decoded ??= decode(layout.frames);
  document.body.classList.toggle("narrow", smallScreen.matches);
  byId("picture").setAttribute("viewBox", `0 0 ${layout.size.join(" ")}`);
  byId("picture").innerHTML = layout.decoded[current].map((item) => data.elements[item]).join("");
  for (const name of ["count", "tag", "sentence"]) {
    byId(name).textContent = frame[name];
  }
  for (const note of byId("notes").children) {
    note.classList.toggle("current", Number(note.dataset.frame) === current);
  }
  byId("slider").value = current;
  byId("slider").setAttribute("aria-valuetext", frame.count);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(playOn, 1000 / speeds[byId("speed").selectedIndex]) : null;
  const button = byId("play");
  button.classList.toggle("playing", playing);
  button.title = playing ? data.words.pause : data.words.play;
  button.setAttribute("aria-label", button.title);
}

function playOn() {
  show(current + 1);
  if (current === lastFrame || data.frames[current].halts) {
    setPlaying(false);
  }
}

function toggle() {
  if (timer === null && current === lastFrame) {
    show(0);
  }
  setPlaying(timer === null);
}

function go(index) {
  setPlaying(false);
  show(index);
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
  setPlaying(timer !== null);
}

function askForStep() {
  const step = parseInt(prompt(data.words.go), 10);
  if (!Number.isNaN(step)) {
    go(data.frames.filter((frame) => frame.step <= step).length - 1);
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
  arrowup: () => changeSpeed(1),
  arrowdown: () => changeSpeed(-1),
  g: askForStep,
};

function onKey(event) {
  const key = event.key.toLowerCase();
  const action = (event.shiftKey && keys[`shift+${key}`]) || keys[key];
  // Some keyboards type a bracket with Alt or AltGr. Any other chord is the browser's.
  const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(key));
  if (action && !isChord) {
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
  data.frames.forEach((frame, index) => {
    if (frame.note) {
      const note = byId("notes").appendChild(document.createElement("p"));
      note.textContent = frame.note;
      note.dataset.frame = index;
    }
    if (frame.halts) {
      byId("marks").append(new Option("", index));
    }
  });
  byId("slider").max = lastFrame;
  byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
  byId("speed").addEventListener("change", () => changeSpeed(0));
  document.addEventListener("keydown", onKey);
  // Some browsers would also click the focused button when Space comes up.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  smallScreen.addEventListener("change", () => show(current));
  show(0);
}

start();
