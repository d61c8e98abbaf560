// The page's controls, by mouse and by keyboard.
const REDRAWS_A_SECOND = 20;
const MARK_PLACES = 200; // along the time line; of the marks that share one, the first is drawn

const histories = packed.views.map((view) => new FrameHistory(view));
const viewButtons = packed.views.map((view) => byId("views").appendChild(element("button", [view.name])));
const [map, log] = [new MapView(drawMap), new LogView()];
let shown = histories[0];
let turn = shown.turns[0];
let timer = null;

const frameNow = () => lastUpTo(shown.turns, turn);
const numberNow = () => shown.numbers[frameNow()];
const lastNumber = () => shown.numbers.at(-1);

function drawMap() {
  const [own, rival] = shown.view.seats;
  const hasRival = Boolean(shown.frames[frameNow()].rival);
  const followsRival = map.followsRival && hasRival;
  byId("follow").textContent = `Follow the ${own}`;
  Object.assign(byId("follow-rival"), { textContent: rival ? `Follow the ${rival}` : "", hidden: !hasRival });
  byId("whole").ariaPressed = map.showsWhole;
  byId("follow").ariaPressed = map.isFollowing && !followsRival;
  byId("follow-rival").ariaPressed = map.isFollowing && followsRival;
  map.draw(shown, frameNow());
}

// A seat's view marks only what has happened so far.
function drawMarks(frame) {
  const marks = new Map();
  for (const [at, words] of shown.happenings) {
    if (shown !== histories[0] && at > frame) break;
    const share = (shown.numbers[at] - shown.numbers[0]) / (lastNumber() - shown.numbers[0] || 1);
    const place = Math.round(share * MARK_PLACES);
    if (marks.has(place) && at < shown.last) continue;
    const mark = element("span", ["◆"]);
    mark.title = `${shown.view.unit} ${shown.numbers[at]}: ${words}`;
    mark.style.left = `${100 * share}%`;
    mark.onclick = () => stopAt(shown.numbers[at]);
    marks.set(place, mark);
  }
  byId("marks").replaceChildren(...marks.values());
}

function draw() {
  const [frame, view] = [frameNow(), shown.view];
  const explained = ([cell, meaning]) => {
    const [text, tone] = packed.cells[cell];
    return element("div", [spanElement([text.trim(), tone]), ` ${meaning}`]);
  };
  document.title = byId("title").textContent = byId("title").title = view.title;
  byId("fault")?.toggleAttribute("hidden", shown !== histories[0]);
  byId("legend").replaceChildren(...shown.legend(frame).map(explained));
  byId("facts").replaceChildren(...shown.frames[frame].facts.map((fact) => element("span", [fact])));
  byId("happening").textContent = shown.happenings.has(frame) ? `◆ ${shown.happenings.get(frame)}` : "";
  byId("unit").textContent = view.unit;
  byId("last").textContent = lastNumber();
  byId("play").textContent = timer ? "Pause" : "Play";
  for (const input of [byId("slider"), byId("turn")]) {
    Object.assign(input, { min: shown.numbers[0], max: lastNumber(), value: numberNow() });
  }
  viewButtons.forEach((button, index) => (button.ariaPressed = histories[index] === shown));
  drawMarks(frame);
  drawMap();
  log.draw(shown, frame);
}

// To a turn in the whole truth, and to a move in a seat's view.
function seek(number) {
  const frame = lastUpTo(shown.numbers, Math.max(number, shown.numbers[0]));
  turn = frame < shown.last ? Math.max(shown.turns[frame], histories[0].turns[0]) : histories[0].turns.at(-1);
  draw();
}

function pause() {
  clearInterval(timer);
  timer = null;
}

function stopAt(number) {
  pause();
  seek(number);
}

function play() {
  const speed = Number(byId("speed").value);
  const advance = () => {
    const goal = numberNow() + Math.max(speed / REDRAWS_A_SECOND, 1);
    (goal < lastNumber() ? seek : stopAt)(goal);
  };
  pause();
  timer = setInterval(advance, 1000 / Math.min(speed, REDRAWS_A_SECOND));
}

function togglePlay() {
  if (timer) {
    pause();
  } else {
    if (frameNow() === shown.last) seek(0);
    play();
  }
  draw();
}

function changeSpeed(by) {
  const speeds = byId("speed");
  speeds.selectedIndex = clamp(speeds.selectedIndex + by, 0, speeds.length - 1);
  if (timer) play();
}

function switchTo(index) {
  shown = histories[index % histories.length];
  Object.assign(map, { pannedTo: null, followsRival: false }); // each view has its own places
  draw();
}

// What is no number changes nothing.
function goToTyped() {
  const typed = byId("turn").value;
  if (/^\d+$/.test(typed) && Number(typed) !== numberNow()) stopAt(Number(typed));
  else byId("turn").value = numberNow();
}

const moveBy = (steps) => stopAt(numberNow() + steps);
const leap = () => Math.max(Math.floor((lastNumber() - shown.numbers[0]) / 20), 2);
const marked = () => [...shown.happenings.keys()].map((frame) => shown.numbers[frame]);
const onMap = (change) => () => {
  change();
  drawMap();
};
const keys = {
  " ": togglePlay,
  ArrowLeft: () => moveBy(-1),
  ArrowRight: () => moveBy(1),
  ArrowUp: () => moveBy(-leap()),
  ArrowDown: () => moveBy(leap()),
  Home: () => stopAt(0),
  End: () => stopAt(lastNumber()),
  n: () => stopAt(marked().find((number) => number > numberNow()) ?? lastNumber()),
  p: () => stopAt(marked().findLast((number) => number < numberNow()) ?? 0),
  "+": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  g: () => {
    byId("turn").focus();
    byId("turn").select();
  },
  v: () => switchTo(histories.indexOf(shown) + 1),
  z: onMap(() => (map.showsWhole = !map.showsWhole)),
  f: onMap(() => map.follow(map.isFollowing !== map.followsRival)),
  w: onMap(() => map.pan(-1, 0)),
  a: onMap(() => map.pan(0, -1)),
  s: onMap(() => map.pan(1, 0)),
  d: onMap(() => map.pan(0, 1)),
};
Object.assign(keys, { "=": keys["+"], "]": keys.n, "[": keys.p });
const buttons = { start: "Home", previous: "p", back: "ArrowLeft", play: " ", step: "ArrowRight", next: "n", end: "End", whole: "z" };

// The keys that a focused control needs for itself.
const SCROLLING_KEYS = [" ", "ArrowUp", "ArrowDown", "Home", "End"];
const keysOfControls = {
  "button, summary": [" "],
  select: [...SCROLLING_KEYS, "ArrowLeft", "ArrowRight"],
  "#slider": ["ArrowUp", "ArrowDown"],
  "#log, #legend, #summary, #fault": SCROLLING_KEYS,
};
const isForControl = ({ target, key }) =>
  Object.entries(keysOfControls).some(([controls, own]) => target.matches(controls) && own.includes(key));

for (const [id, key] of Object.entries(buttons)) byId(id).onclick = keys[key];
byId("follow").onclick = onMap(() => map.follow(false));
byId("follow-rival").onclick = onMap(() => map.follow(true));
viewButtons.forEach((button, index) => (button.onclick = () => switchTo(index)));
byId("slider").oninput = (event) => stopAt(Number(event.target.value));
byId("turn").onchange = byId("turn").onblur = goToTyped;
byId("turn").onfocus = () => timer && togglePlay();
byId("speed").onchange = () => changeSpeed(0);
matchMedia("(prefers-color-scheme: dark)").onchange = drawMap;
window.onresize = () => {
  drawMap();
  log.draw(shown, frameNow());
};
document.onkeydown = (event) => {
  if (event.target === byId("turn")) {
    if (event.key === "Escape") event.target.value = numberNow();
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
  } else if (Object.hasOwn(keys, event.key) && !(event.ctrlKey || event.metaKey || event.altKey || isForControl(event))) {
    event.preventDefault();
    keys[event.key]();
  }
};
draw();
