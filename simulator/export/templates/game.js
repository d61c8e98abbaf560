// Shows the frames that export/packed_frames.py packed. It knows nothing of any game.
"use strict";

const LOG_FRAMES = 60;
const REDRAWS_A_SECOND = 20;
const FONT_PIXELS = { least: 11, most: 34 };
const CELL_EMS = { wide: 1.2, high: 1.15 }; // as in game.css

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(Math.min(value, most), least);
const packed = JSON.parse(byId("packed").textContent);

// The index of the last number that is not above `value`.
function lastUpTo(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

// Each cell gets its own changes, so that any frame is quick to draw.
function unpack(view) {
  const history = { ...view, turns: [], frames: [], cellChanges: new Map(), last: view.changes.length - 1 };
  const edges = (history.edges = { top: Infinity, bottom: -Infinity, left: Infinity, right: -Infinity });
  const include = (row, column) => {
    edges.top = Math.min(edges.top, row);
    edges.bottom = Math.max(edges.bottom, row + 1);
    edges.left = Math.min(edges.left, column);
    edges.right = Math.max(edges.right, column + 1);
  };
  let [turn, row, column] = [0, 0, 0];
  view.changes.forEach((change, number) => {
    const [turns, down, across, patch, facts] = packed.changes[change];
    [turn, row, column] = [turn + turns, row + down, column + across];
    history.turns.push(turn);
    history.frames.push({ row, column, facts, said: [view.commands[number], view.replies[number]] });
    include(row, column);
    const runs = packed.patches[patch];
    for (let run = 0; run < runs.length; run += 3) {
      [...runs[run + 2]].forEach((code, offset) => {
        const place = [row + runs[run], column + runs[run + 1] + offset];
        const changes = history.cellChanges.get(`${place}`) ?? { numbers: [0], cells: [0] };
        changes.numbers.push(number);
        changes.cells.push(code.codePointAt(0) - packed.firstCellCode);
        history.cellChanges.set(`${place}`, changes);
        include(...place);
      });
    }
  });
  return history;
}

const histories = packed.views.map(unpack);
const viewButtons = [...byId("views").children];
let history = histories[0];
let turn = 0;
let clock = null;

const frameNumber = () => lastUpTo(history.turns, turn);

function element(tag, children, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children); // a string goes in as text
  return made;
}

const spanElement = ([text, tone]) => element("span", [text], text === "██" ? "solid" : tone);
const lineElement = (line) => element("div", packed.lines[line].map((span) => spanElement(packed.spans[span])));

function around(focus, size, start, stop) {
  const first = clamp(focus - (size >> 1), start, stop - size);
  return Array.from({ length: Math.min(size, stop - start) }, (_, index) => first + index);
}

function drawMap(number) {
  const { top, bottom, left, right } = history.edges;
  const wide = byId("window").clientWidth / CELL_EMS.wide;
  const high = byId("window").clientHeight / CELL_EMS.high;
  const fitting = Math.floor(Math.min(wide / (right - left), high / (bottom - top)));
  const pixels = clamp(fitting, FONT_PIXELS.least, FONT_PIXELS.most);
  const columns = around(history.frames[number].column, Math.floor(wide / pixels), left, right);
  const cellAt = (row, column) => {
    const changes = history.cellChanges.get(`${row},${column}`);
    return spanElement(packed.cells[changes ? changes.cells[lastUpTo(changes.numbers, number)] : 0]);
  };
  const rows = around(history.frames[number].row, Math.floor(high / pixels), top, bottom);
  byId("map").style.fontSize = `${pixels}px`;
  byId("map").replaceChildren(...rows.map((row) => element("div", columns.map((column) => cellAt(row, column)))));
}

function draw() {
  const number = frameNumber();
  const said = history.frames.slice(Math.max(number - LOG_FRAMES, 0), number + 1).flatMap((frame) => frame.said);
  if (number === history.last) said.push(history.closing);
  byId("log").replaceChildren(...said.flatMap((passage) => packed.passages[passage].map(lineElement)));
  byId("legend").replaceChildren(lineElement(history.legend));
  byId("facts").textContent = packed.facts[history.frames[number].facts].join("\n");
  byId("title").textContent = history.title;
  byId("unit").textContent = history.unit;
  byId("last").textContent = history.last;
  byId("play").textContent = clock ? "Pause" : "Play";
  for (const input of [byId("slider"), byId("turn")]) Object.assign(input, { max: history.last, value: number });
  viewButtons.forEach((button, index) => button.setAttribute("aria-pressed", histories[index] === history));
  drawMap(number);
  byId("log").scrollTop = byId("log").scrollHeight;
}

function seek(number) {
  turn = number < history.last ? history.turns[Math.max(number, 0)] : histories[0].last;
  draw();
}

function pause() {
  clearInterval(clock);
  clock = null;
}

function stopAt(number) {
  pause();
  seek(number);
}

function play() {
  const speed = Number(byId("speed").value);
  const advance = () => {
    const goal = frameNumber() + Math.max(speed / REDRAWS_A_SECOND, 1);
    (goal < history.last ? seek : stopAt)(goal);
  };
  pause();
  clock = setInterval(advance, 1000 / Math.min(speed, REDRAWS_A_SECOND));
}

function togglePlay() {
  if (clock) {
    pause();
  } else {
    if (frameNumber() === history.last) turn = 0;
    play();
  }
  draw();
}

function changeSpeed(by) {
  const speeds = byId("speed");
  speeds.selectedIndex = clamp(speeds.selectedIndex + by, 0, speeds.length - 1);
  if (clock) play();
}

function switchTo(index) {
  history = histories[index % histories.length];
  draw();
}

const moveBy = (frames) => stopAt(frameNumber() + frames);
const leap = () => Math.max(Math.floor(history.last / 20), 2);
const keys = {
  " ": togglePlay,
  ArrowLeft: () => moveBy(-1),
  ArrowRight: () => moveBy(1),
  ArrowUp: () => moveBy(-leap()),
  ArrowDown: () => moveBy(leap()),
  Home: () => stopAt(0),
  End: () => stopAt(history.last),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  g: () => byId("turn").select(),
  v: () => switchTo(histories.indexOf(history) + 1),
};
const buttons = { start: "Home", back: "ArrowLeft", play: " ", step: "ArrowRight", end: "End" };

for (const [id, key] of Object.entries(buttons)) byId(id).onclick = keys[key];
viewButtons.forEach((button, index) => (button.onclick = () => switchTo(index)));
byId("slider").oninput = byId("turn").onchange = (event) => stopAt(Math.floor(Number(event.target.value)));
byId("turn").onfocus = () => moveBy(0);
byId("speed").onchange = () => changeSpeed(0);
window.onresize = draw;
document.onkeydown = (event) => {
  if (event.target === byId("turn")) {
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
  } else if (Object.hasOwn(keys, event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    keys[event.key]();
  }
};
draw();
