// Plays frames that Python computed, moving several figures together with no round trip.

const FRAME_TIME = 1000 / 40;

export class Player {
  constructor(view) {
    this.view = view;
    this.bar = Object.assign(document.createElement("div"), { className: "chart-player" });
    this.bar.innerHTML = `<button class="play"></button><button>‹</button><button>›</button>
      <input type="range" min="0"><output></output>`;
    [this.play, this.back, this.forward, this.scrubber, this.caption] = this.bar.children;
    view.grid.before(this.bar);
    this.play.onclick = () => (this.playing ? this.rest(this.step) : this.start());
    this.back.onclick = () => this.rest(this.step - 1);
    this.forward.onclick = () => this.rest(this.step + 1);
    this.scrubber.oninput = () => {
      this.playing = false;
      this.show(this.scrubber.valueAsNumber);
    };
    this.scrubber.onchange = () => this.rest(this.steps[this.scrubber.valueAsNumber]);
  }

  load(player) {
    // The answer to one of our own reports must not pull back a player that has moved on.
    const isEcho = player.run === this.run && this.reported.includes(player.steps[player.frame]);
    const step = isEcho ? this.step : player.steps[player.frame];
    if (!isEcho) [this.playing, this.reported] = [false, []];
    if (isEcho && player.steps[player.frame] === this.reported.at(-1)) this.reported = [];
    Object.assign(this, player, { step });
    this.frame = this.frameAt(step);
    this.back.ariaLabel = this.back.title = this.words.back;
    this.forward.ariaLabel = this.forward.title = this.words.forward;
    this.scrubber.ariaLabel = this.words.scrub;
    this.scrubber.max = this.steps.length - 1;
    this.label();
  }

  frameAt(step) {
    return this.steps.findLastIndex((s) => s <= step);
  }

  label() {
    this.play.textContent = this.playing ? this.words.pause : this.words.play;
    this.scrubber.value = this.frame;
    this.caption.textContent = this.scrubber.ariaValueText = this.captions[this.frame];
  }

  show(frame) {
    [this.frame, this.step] = [frame, this.steps[frame]];
    this.label();
    this.view.paint();
  }

  start() {
    const turn = (this.playing = Symbol());
    this.show(this.frame === this.steps.length - 1 ? 0 : this.frame);
    let due = performance.now() + FRAME_TIME;
    const tick = (now) => {
      if (this.playing !== turn) return;
      if (this.frame === this.steps.length - 1) return this.rest(this.step);
      if (now >= due) {
        due = Math.max(due + FRAME_TIME, now);
        this.show(this.frame + 1);
      }
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  // Stop at a step and tell Python, which puts its numbers in the formula, and sends its frame if
  // a long run has none for it.
  rest(wanted) {
    const step = Math.min(Math.max(wanted, 0), this.steps.at(-1));
    this.playing = false;
    this.show(this.frameAt(step));
    this.step = step;
    this.reported.push(step);
    this.view.report({ kind: "step", step });
  }

  remove() {
    this.playing = false;
    this.bar.remove();
  }
}
