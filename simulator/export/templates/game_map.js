// The map: a window of cells that follows a seat or is panned, or all of it at a few pixels a cell.
const FONT_PIXELS = { least: 9, scrolling: 11, most: 34 };
const CELL_EMS = { wide: 1.2, high: 1.15 }; // as in game.css
const PAN_STEPS = 3; // to cross the window
const OPACITIES = { faint: 20, wall: 20, path: 120 }; // on the whole map, so that the players stand out

class MapView {
  showsWhole = false;
  followsRival = false;
  pannedTo = null;
  #rows = [];
  #columns = [];

  constructor(redraw) {
    const area = byId("window");
    let drag = null;
    area.onpointerdown = (event) => {
      if (byId("camera").hidden || this.showsWhole) return;
      drag = { x: event.clientX, y: event.clientY, from: this.#middle() };
      area.setPointerCapture(event.pointerId);
    };
    area.onpointermove = (event) => {
      if (!drag) return;
      const cells = (pixels, ems) => Math.round(pixels / ems / FONT_PIXELS.scrolling);
      const [down, across] = [cells(drag.y - event.clientY, CELL_EMS.high), cells(drag.x - event.clientX, CELL_EMS.wide)];
      if (down || across || this.pannedTo) this.pannedTo = [drag.from[0] + down, drag.from[1] + across];
      redraw();
    };
    area.onpointerup = area.onpointercancel = () => (drag = null);
    area.onclick = (event) => {
      const box = area.querySelector("canvas")?.getBoundingClientRect();
      if (!box) return;
      const pick = (all, share) => all[clamp(Math.floor(all.length * share), 0, all.length - 1)];
      const row = pick(this.#rows, (event.clientY - box.top) / box.height);
      this.pannedTo = [row, pick(this.#columns, (event.clientX - box.left) / box.width)];
      this.showsWhole = false;
      redraw();
    };
  }

  get isFollowing() {
    return !this.showsWhole && !this.pannedTo;
  }

  follow(followsRival) {
    Object.assign(this, { followsRival, showsWhole: false, pannedTo: null });
  }

  // From the middle of the window, so that pushing against an edge leaves nothing to take back.
  pan(down, across) {
    const [row, column] = this.#middle();
    const step = (all) => (this.showsWhole ? 0 : Math.max(Math.floor(all.length / PAN_STEPS), 1));
    this.pannedTo = [row + down * step(this.#rows), column + across * step(this.#columns)];
    this.showsWhole = false;
  }

  draw(history, frame) {
    const { focus, rival, extent } = history.frames[frame];
    const [height, width] = [extent.bottom - extent.top, extent.right - extent.left];
    const area = byId("window");
    const room = () => [area.clientHeight / CELL_EMS.high, area.clientWidth / CELL_EMS.wide];
    byId("camera").hidden = true; // the buttons take room, which a map that fits has no need to give
    const fitting = Math.floor(Math.min(room()[0] / height, room()[1] / width));
    const isLarge = fitting < FONT_PIXELS.least;
    const pixels = isLarge ? FONT_PIXELS.scrolling : Math.min(fitting, FONT_PIXELS.most);
    const isWhole = isLarge && this.showsWhole;
    byId("camera").hidden = !isLarge;
    area.className = isWhole ? "whole" : isLarge ? "large" : "";
    const [high, wide] = isWhole ? [height, width] : room().map((ems) => Math.max(Math.floor(ems / pixels), 1));
    const centre = this.pannedTo ?? ((this.followsRival && rival) || focus);
    this.#rows = around(centre[0], high, extent.top, extent.bottom);
    this.#columns = around(centre[1], wide, extent.left, extent.right);
    const cell = (row, column) => spanElement(packed.cells[history.cellAt(row, column, frame)]);
    byId("map").style.fontSize = `${pixels}px`;
    if (isWhole) {
      const scale = Math.min((area.clientHeight - pixels) / height, (area.clientWidth - pixels) / width);
      const marker = ([row, column]) => {
        const made = cell(row, column);
        made.style.top = `${(row - extent.top + 0.5) * scale}px`;
        made.style.left = `${(column - extent.left + 0.5) * scale}px`;
        return made;
      };
      byId("map").replaceChildren(smallDrawing(history, frame, scale), ...[focus, rival].filter(Boolean).map(marker));
    } else {
      const line = (row) => element("div", this.#columns.map((column) => cell(row, column)));
      byId("map").replaceChildren(...this.#rows.map(line));
    }
  }

  #middle() {
    return [this.#rows, this.#columns].map((all) => all[all.length >> 1]);
  }
}

function around(centre, size, start, stop) {
  const first = clamp(centre - (size >> 1), start, stop - size);
  return Array.from({ length: Math.min(size, stop - start) }, (_, index) => first + index);
}

// A pixel for each cell, in the colour of its tone.
function smallDrawing(history, frame, scale) {
  const { top, bottom, left, right } = history.frames[frame].extent;
  const canvas = Object.assign(document.createElement("canvas"), { width: right - left, height: bottom - top });
  const image = new ImageData(canvas.width, canvas.height);
  const colours = packed.cells.map(colourOf);
  for (const place of history.places.values()) {
    const cell = FrameHistory.cellOf(place, frame);
    if (cell) image.data.set(colours[cell], 4 * ((place.row - top) * canvas.width + place.column - left));
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  canvas.style.width = `${canvas.width * scale}px`;
  canvas.style.height = `${canvas.height * scale}px`;
  canvas.style.imageRendering = scale < 1 ? "auto" : "pixelated";
  return canvas;
}

function colourOf([text, tone]) {
  const sample = document.body.appendChild(element("span", [], tone));
  const colour = getComputedStyle(sample).color.match(/\d+/g).slice(0, 3).map(Number);
  sample.remove();
  return [...colour, isSolid(text) ? 110 : (OPACITIES[tone] ?? 255)];
}
