// Places labels so that none prints over another or over a line, or stands by the wrong dot.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box its middle and size */
/** @typedef {Point & {radius: number}} Disc */

const LINE = 13;
/** In pixels: from a label to its own dot or leader, and the least to any other dot. */
const [OWN, OTHER] = [2, 5];
/** Grades of doubt: a leader passes over a dot or a line; a label covers one. */
const [PASSING, COVERING] = [1, 2];
/** Sides first, then corners, then ways between those. */
const DIRECTIONS = [0, 8, 12, 4, 14, 6, 2, 10, 1, 7, 9, 15].map((sixteenths) =>
  [Math.cos, Math.sin].map((along) => Number(along((sixteenths * Math.PI) / 8).toFixed(3))),
);

/** Where a label may go, nearest first: a direction, and how far it is held off on a leader. */
const SPOTS = [0, 12, 24, 38, 54].flatMap((reach) =>
  DIRECTIONS.map(([dx, dy]) => ({ dx, dy, reach })),
);

/**
 * @param {Box} a
 * @param {Box} b
 */
export const overlap = (a, b) =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/**
 * @param {Box} box
 * @param {Point} point
 */
function distance(box, { x, y }) {
  const across = Math.max(0, Math.abs(box.x - x) - box.width / 2);
  const down = Math.max(0, Math.abs(box.y - y) - box.height / 2);
  return Math.sqrt(across * across + down * down);
}

/**
 * @param {Point[]} line its two ends
 * @param {Box} box
 */
function crosses([from, to], box) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  const aside = Math.abs(dx * (box.y - y) - dy * (box.x - x));
  return (
    overlap(box, { x, y, width: Math.abs(dx), height: Math.abs(dy) }) &&
    2 * aside < Math.abs(dx) * box.height + Math.abs(dy) * box.width
  );
}

/**
 * Whether each line has an end on either side of the other.
 * @param {Point[]} one
 * @param {Point[]} other
 */
function meet(one, other) {
  const parts = (/** @type {Point[]} */ [a, b], /** @type {Point[]} */ ends) => {
    const [p, q] = ends.map(({ x, y }) => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));
    return p * q < 0;
  };
  return parts(one, other) && parts(other, one);
}

export class Labels {
  /** Each label keeps its spot while it can, so that turning does not shuffle them. */
  #spots = new Map();
  /** @type {Box[]} */
  #taken = [];
  /** @type {Disc[]} */
  #discs = [];
  /** @type {Point[][]} */
  #lines = [];
  #size = { width: 0, height: 0 };

  /**
   * @param {{width: number, height: number}} size
   * @param {Disc[]} discs the dots that labels keep clear of
   * @param {Point[][]} lines and the lines
   */
  begin(size, discs, lines) {
    this.#size = size;
    this.#taken = [];
    this.#discs = discs;
    this.#lines = [...lines];
    if (this.#spots.size > 2000) this.#spots.clear();
  }

  /**
   * A free box for the label, with its leader if it needs one; or nothing.
   * @param {string} id
   * @param {number} width
   * @param {Disc} dot
   * @param {number} farthest the longest leader allowed
   * @param {boolean} [needed] rather than go without, it takes a doubtful spot
   * @returns {{box: Box, leader: Point[] | null} | null}
   */
  place(id, width, dot, farthest, needed = false) {
    const last = this.#spots.get(id) ?? SPOTS[0];
    const spots = [...SPOTS.filter(({ reach }) => reach < last.reach), last, ...SPOTS];
    const others = this.#discs.filter((disc) => disc !== dot);
    for (let doubt = 0; doubt <= (needed ? COVERING : 0); doubt++) {
      for (const spot of spots) {
        const { dx, dy, reach } = spot;
        if (reach > farthest || (doubt && !reach)) continue;
        const [start, edge] = [dot.radius, dot.radius + OWN + reach].map((away) => ({
          x: dot.x + dx * away,
          y: dot.y + dy * away,
        }));
        const [x, y] = [edge.x + (Math.sign(dx) * width) / 2, edge.y + (Math.round(dy) * LINE) / 2];
        const box = { x, y, width, height: LINE };
        const leader = reach ? [start, edge] : null;
        if (!this.#fits(box) || this.#doubt(box, leader, dot, others) > doubt) continue;
        this.#taken.push({ ...box, width: width + 8 });
        if (leader) this.#lines.push(leader);
        this.#spots.set(id, spot);
        return { box, leader };
      }
    }
    return null;
  }

  /**
   * Take a box just where it is, if that is free.
   * @param {Box} box
   * @param {number} margin to keep clear around it
   */
  claim(box, margin) {
    if (!this.#fits(box)) return false;
    this.#taken.push({ ...box, width: box.width + 2 * margin, height: box.height + 2 * margin });
    return true;
  }

  /** @param {Box} box */
  #fits(box) {
    const { width, height } = this.#size;
    return (
      2 * Math.abs(box.x - width / 2) + box.width <= width &&
      2 * Math.abs(box.y - height / 2) + box.height <= height &&
      !this.#taken.some((other) => overlap(box, other))
    );
  }

  /**
   * 0 if nothing runs through the label, and it is plain which dot it names.
   * @param {Box} box
   * @param {Point[] | null} leader
   * @param {Disc} dot
   * @param {Disc[]} others
   */
  #doubt(box, leader, dot, others) {
    // A ring holds a label off its own dot, so the others must stay that much farther.
    const least = leader ? 0 : dot.radius + OWN + 1;
    if (
      others.some((disc) => distance(box, disc) < Math.max(least, disc.radius + OTHER)) ||
      this.#lines.some((line) => crosses(line, box)) ||
      (leader && this.#taken.some((other) => crosses(leader, other)))
    ) {
      return COVERING;
    }
    const passed = (/** @type {Disc} */ { x, y, radius }) =>
      leader && crosses(leader, { x, y, width: 1.7 * radius, height: 1.7 * radius });
    const tangled = leader && this.#lines.some((line) => meet(line, leader));
    return tangled || others.some(passed) ? PASSING : 0;
  }
}
