// The cloud's labels, from every side and on a phone as on a desk.

import assert from "node:assert/strict";
import { test } from "node:test";
import { project } from "../js/cloud/camera.js";
import { Labels } from "../js/cloud/labels.js";
import { marks } from "../js/cloud/marks.js";

const COUNT = 40;
const NAMES = Array.from({ length: COUNT }, (_, dot) => `word${dot}`);
// Three tight groups, as the lesson's words make.
const POSITIONS = Array.from({ length: 3 * COUNT }, (_, at) => {
  const home = at % 3 === Math.floor(at / 3) % 3 ? 0.55 : -0.2;
  return home + 0.2 * Math.sin(at * at);
});

/** @typedef {import("../js/cloud/labels.js").Box} Box */

/**
 * @param {Box} box
 * @param {Float64Array} places
 * @param {number} dot
 */
const distance = ({ x, y, width, height }, places, dot) =>
  Math.hypot(
    Math.max(0, Math.abs(x - places[3 * dot]) - width / 2),
    Math.max(0, Math.abs(y - places[3 * dot + 1]) - height / 2),
  );

for (const size of [
  { width: 340, height: 270 },
  { width: 700, height: 560 },
]) {
  test(`at ${size.width} px no label overprints, or stands by another dot without a leader`, () => {
    const placer = new Labels();
    for (let turn = -180; turn < 180; turn += 7) {
      const camera = { turn, tilt: turn / 3, zoom: 1, x: 0, y: 0 };
      const places = project(POSITIONS, camera, size);
      /** @type {any} */
      const frame = {
        dots: { labels: NAMES, axes: ["", "", ""] },
        scene: { selected: 0, neighbors: [3, 6, 9], notable: [20], torn: [], names: [] },
        thumbnails: [],
        onScreen: [3, 12],
        theme: { ink: "ink", muted: "muted", accent: "accent" },
        ...{ places, camera, size },
      };
      const { labels } = marks(frame, placer, (text) => 6 * text.length, []);
      const named = labels.map(({ dot }) => dot);
      assert([0, 3, 6, 9, 12, 20].every((dot) => named.includes(dot)));
      assert(labels.length >= 12);
      for (const [index, label] of labels.entries()) {
        for (const other of labels.slice(index + 1)) {
          const beside = 2 * Math.abs(label.x - other.x) >= label.width + other.width;
          assert(beside || Math.abs(label.y - other.y) >= label.height);
        }
        if (label.led) continue;
        const distances = NAMES.map((_, dot) => distance(label, places, dot));
        assert.equal(distances.indexOf(Math.min(...distances)), label.dot, `turn ${turn}`);
      }
    }
  });
}
