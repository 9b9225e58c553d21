// Dots glide to new places, and the camera swings to where a button sends it.

import { bytesOf, calm } from "../dom.js";

const GLIDE_MS = 600;
/** Beyond this many dots a glide shows nothing, and finding who moved where takes a frame. */
const MOST_GLIDING = 5000;
/** A smaller change of angle comes from a slider, and is followed at once. */
const SWING_DEGREES = 12;

/**
 * @param {number} now
 * @param {number} began
 */
function eased(now, began) {
  const t = calm.matches ? 1 : Math.max(0, Math.min(1, (now - began) / GLIDE_MS));
  return t * t * (3 - 2 * t);
}

export class Motion {
  #from = new Float32Array();
  #to = new Float32Array();
  /** @type {string[]} */
  #ids = [];
  #glideBegan = -Infinity;
  /** @type {Camera | undefined} */
  #goal;
  #swing = { turn: 0, tilt: 0, began: -Infinity };

  /** @param {Dots} dots */
  moveTo(dots) {
    const now = performance.now();
    const current = this.positions(now);
    const ids = dots.ids ?? dots.labels;
    this.#to = new Float32Array(bytesOf(dots.positions).buffer);
    this.#from = this.#to.slice();
    const glides = this.#ids.length > 0 && Math.max(this.#ids.length, ids.length) <= MOST_GLIDING;
    const before = new Map(glides ? this.#ids.map((id, dot) => [id, dot]) : []);
    for (const [dot, id] of glides ? ids.entries() : []) {
      const old = before.get(id);
      if (old !== undefined) this.#from.set(current.subarray(3 * old, 3 * old + 3), 3 * dot);
    }
    this.#ids = ids;
    this.#glideBegan = glides ? now : -Infinity;
  }

  /** A frame of a move that Python makes, so there is no glide. @param {Float32Array} positions */
  jumpTo(positions) {
    this.#to.set(positions);
    this.#glideBegan = -Infinity;
  }

  /**
   * Replace all positions after the first `count` dots.
   * @param {number} count
   * @param {number[]} positions
   */
  extend(count, positions) {
    if (this.#to.length === 3 * count && !positions.length) return;
    const all = new Float32Array(3 * count + positions.length);
    all.set(this.#to.subarray(0, 3 * count));
    all.set(positions, 3 * count);
    this.#from = this.#to = all;
  }

  /** @param {number} now */
  positions(now) {
    const t = eased(now, this.#glideBegan);
    return t === 1 ? this.#to : this.#from.map((from, i) => from + t * (this.#to[i] - from));
  }

  /** The reader moves the camera by hand: it follows with no delay. */
  takeHold() {
    this.#goal = undefined;
    this.#swing.began = -Infinity;
  }

  /**
   * @param {Camera} goal
   * @param {number} now
   */
  camera(goal, now) {
    const last = this.#goal ?? goal;
    const turn = ((last.turn - goal.turn + 540) % 360) - 180;
    const tilt = last.tilt - goal.tilt;
    if (Math.hypot(turn, tilt) > SWING_DEGREES) this.#swing = { turn, tilt, began: now };
    this.#goal = goal;
    const left = 1 - eased(now, this.#swing.began);
    return {
      ...goal,
      turn: goal.turn + left * this.#swing.turn,
      tilt: goal.tilt + left * this.#swing.tilt,
    };
  }

  /** @param {number} now */
  isMoving(now) {
    return eased(now, Math.max(this.#glideBegan, this.#swing.began)) < 1;
  }
}
