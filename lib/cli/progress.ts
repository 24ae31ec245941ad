import { writeTo } from '../system/stdio';
import { printable } from '../system/text';
import { truncate } from '../system/width';
import { divertOutput } from '../workspace/prepare/commands';
import { columnsOf, takesEscapes } from './terminal';

export interface Progress {
  /** Shown after the label, such as `3/40`. */
  update(detail: string): void;
  done(): void;
}

const FRAMES = '|/-\\';
const FRAME_MS = 120;
/** Quick work shows nothing. */
const DELAY_MS = 400;
const ERASE = '\x1b[K';
let drawn = false;

/** Takes the progress line away, so that other output starts on a clean one. */
export function clearProgress(): void {
  if (drawn) writeTo(2, ERASE);
  drawn = false;
}

/** One line on stderr while long work goes on, on a terminal only. */
export function progress(label: string): Progress {
  if (!takesEscapes(2)) return { update() {}, done() {} };
  divertOutput((chunk) => {
    clearProgress();
    writeTo(2, chunk);
  });
  const columns = columnsOf(2);
  let due = Date.now() + DELAY_MS;
  let frame = 0;
  let text = label;
  const draw = () => {
    if (Date.now() < due) return;
    due = Date.now() + FRAME_MS / 2;
    drawn = true;
    // The cursor goes back to the start, so an interrupt or a child's output does not land behind the text.
    writeTo(2, `${ERASE}${truncate(`${FRAMES[frame++ % FRAMES.length]} ${printable(text)}`, columns - 1)}\r`);
  };
  const timer = setInterval(draw, FRAME_MS).unref();
  return {
    update(detail) {
      text = `${label} ${detail}`;
      // Synchronous work gives the timer no turn.
      draw();
    },
    done() {
      due = Infinity;
      clearInterval(timer);
      clearProgress();
    },
  };
}
