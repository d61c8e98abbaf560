// The whole log up to a frame. It is cut into blocks, and one that is out of sight keeps only its height.
const BLOCK_FRAMES = 200;
const LINE_EMS = 1.3; // as in game.css

const lineElement = (line) => element("div", packed.lines[line].map((span) => spanElement(packed.spans[span])), "line");
const passageElements = (passage) => packed.passages[passage].map(lineElement);

class LogView {
  #log = byId("log");
  #closing = element("div", []);
  #blocks = [];
  #history = null;
  #frame = 0;

  constructor() {
    this.#log.onscroll = () => this.#fillWhatIsNear();
  }

  draw(history, frame) {
    const [log, blocks] = [this.#log, this.#blocks];
    const count = Math.floor(frame / BLOCK_FRAMES) + 1;
    for (const block of blocks.splice(history === this.#history ? count : 0)) block.remove();
    [this.#history, this.#frame] = [history, frame];
    const changed = Math.max(blocks.length - 1, 0);
    while (blocks.length < count) blocks.push(log.appendChild(element("div", [])));
    for (let index = changed; index < count - 1; index++) this.#empty(index);
    this.#fill(count - 1);
    this.#closing.replaceChildren(...(frame === history.last ? passageElements(history.view.closing) : []));
    log.append(this.#closing);
    if (count > 1) this.#fill(count - 2);
    log.scrollTop = Math.min(blocks.at(-1).lastChild.offsetTop, log.scrollHeight); // the latest turn, from its start
    this.#fillWhatIsNear();
  }

  #fillWhatIsNear() {
    const { scrollTop, clientHeight } = this.#log;
    const isNear = (block) =>
      block.offsetTop < scrollTop + 2 * clientHeight && block.offsetTop + block.offsetHeight > scrollTop - clientHeight;
    this.#blocks.slice(0, -2).map(isNear).forEach((near, index) => {
      if (near) this.#fill(index);
      else if (this.#blocks[index].firstChild) this.#empty(index, `${this.#blocks[index].offsetHeight}px`);
    });
  }

  #fill(index) {
    const [block, first] = [this.#blocks[index], index * BLOCK_FRAMES];
    const count = Math.min(this.#frame + 1 - first, BLOCK_FRAMES);
    for (let has = block.childElementCount; has > count; has--) block.lastChild.remove();
    for (let has = block.childElementCount; has < count; has++) block.append(this.#entry(first + has));
    block.style.height = "";
  }

  #empty(index, height = `${this.#lineCount(index) * LINE_EMS}em`) {
    this.#blocks[index].replaceChildren();
    this.#blocks[index].style.height = height;
  }

  #lineCount(index) {
    const { commands, replies } = this.#history.view;
    const passages = [commands, replies].flatMap((all) => all.slice(index * BLOCK_FRAMES, (index + 1) * BLOCK_FRAMES));
    return passages.reduce((lines, passage) => lines + packed.passages[passage].length, 0);
  }

  #entry(frame) {
    const { view, numbers } = this.#history;
    const command = passageElements(view.commands[frame]);
    command.at(-1)?.prepend(spanElement([`[${numbers[frame]}] `, "faint"]));
    return element("div", [...command, ...passageElements(view.replies[frame])]);
  }
}
