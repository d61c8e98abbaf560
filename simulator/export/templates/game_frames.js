// Unpacks what export/packed_frames.py packed. No script of this page knows anything of any game.
const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(Math.min(value, most), least);
const packed = JSON.parse(byId("game").textContent);

// The index of the last number that is not above `value`, or else 0.
function lastUpTo(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

function element(tag, children, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children); // a string goes in as text
  return made;
}

const isSolid = (text) => text === "██";
const spanElement = ([text, tone]) => element("span", [text], isSolid(text) ? "solid" : tone);

// Each cell lists its own changes, so that any frame is quick to draw.
// Nothing that it tells of a frame depends on later ones, or a seat's view would give away what is to come.
class FrameHistory {
  frames = [];
  turns = [];
  numbers = []; // what the view has counted by each frame
  places = new Map();
  firstShown = new Map();

  constructor(view) {
    this.view = view;
    this.last = view.changes.length - 1;
    this.happenings = new Map(view.happenings.map(([frame, words]) => [frame, packed.happenings[words]]));
    const uncounted = new Set([0, ...view.uncounted]);
    let [turn, number, focus, rival, extent] = [0, view.firstNumber, [0, 0], [0, 0], null];
    view.changes.forEach((change, frame) => {
      const [turns, moved, rivalMoved, patch, facts] = packed.changes[change];
      focus = [focus[0] + moved[0], focus[1] + moved[1]];
      if (rivalMoved) rival = [rival[0] + rivalMoved[0], rival[1] + rivalMoved[1]];
      extent ??= { top: focus[0], bottom: focus[0] + 1, left: focus[1], right: focus[1] + 1 };
      extent = this.#paint(frame, packed.patches[patch], focus, extent);
      this.frames.push({ focus, rival: rivalMoved && rival, extent, facts: packed.facts[facts] });
      this.turns.push((turn += turns));
      this.numbers.push((number += uncounted.has(frame) ? 0 : 1));
    });
  }

  cellAt(row, column, frame) {
    const place = this.places.get(`${row},${column}`);
    return place ? FrameHistory.cellOf(place, frame) : 0;
  }

  static cellOf(place, frame) {
    return place.cells[lastUpTo(place.frames, frame)];
  }

  // It explains only the cells that have been shown, and each meaning once.
  legend(frame) {
    const shown = this.view.legend.filter(([cell]) => this.firstShown.get(cell) <= frame);
    return shown.filter(([, meaning], index) => shown.findIndex((other) => other[1] === meaning) === index);
  }

  #paint(frame, runs, focus, extent) {
    for (let run = 0; run < runs.length; run += 3) {
      const [row, left, codes] = [focus[0] + runs[run], focus[1] + runs[run + 1], [...runs[run + 2]]];
      codes.forEach((code, offset) => {
        const [column, cell] = [left + offset, code.codePointAt(0) - packed.firstCellCode];
        const place = this.places.get(`${row},${column}`) ?? { row, column, frames: [0], cells: [0] };
        place.frames.push(frame);
        place.cells.push(cell);
        this.places.set(`${row},${column}`, place);
        if (!this.firstShown.has(cell)) this.firstShown.set(cell, frame);
      });
      extent = {
        top: Math.min(extent.top, row),
        bottom: Math.max(extent.bottom, row + 1),
        left: Math.min(extent.left, left),
        right: Math.max(extent.right, left + codes.length),
      };
    }
    return extent;
  }
}
