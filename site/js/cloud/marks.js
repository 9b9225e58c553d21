// One frame of the cloud as a list of marks, which a canvas or an SVG file can show.

import { project } from "./camera.js";

/** @typedef {{path: string, color: string, width: number, alpha?: number, dash?: number[]}} Stroke */
/** @typedef {import("./labels.js").Box & Lettering & {led?: boolean}} Label */
/** @typedef {{text: string, font: string, color: string, alpha: number, dot?: number}} Lettering */
/** @typedef {{ink: string, muted: string, accent: string, paper: string}} Theme */
/** @typedef {{dot: number, image: HTMLCanvasElement} & import("./labels.js").Box} Thumbnail */
/**
 * @typedef {object} Frame
 * @property {Dots} dots
 * @property {Scene} scene
 * @property {Float64Array} places
 * @property {number[]} onScreen the dots nearest the selected one
 * @property {Camera} camera
 * @property {import("./camera.js").Size} size
 * @property {Uint8Array} [chosen] 1 for each dot that stands out, if any do
 * @property {Thumbnail[]} thumbnails
 * @property {number} version it changes whenever the dots or their places do
 * @property {Theme} theme
 */

const FONT = "13px system-ui, sans-serif";
const NAME_FONT = "600 15px system-ui, sans-serif";
const SMALL_FONT = "11px system-ui, sans-serif";
/** Up to this many dots, all get a label if there is room, on a leader if need be. */
const FEW = 120;
const MOST_TRIED = 300;
/** Among more dots, labels wait until the reader zooms in. */
const MOST_LABELLED = 20_000;
const TORN = "#d0484f";
const LONGEST_LABEL = 32;
/** How the other dots look beside those that are chosen. */
export const FADED = { alpha: 0.25, color: "#7f8692" };

/**
 * Nearer dots are larger and stronger.
 * @param {Frame} frame
 * @param {number} depth from -1 to 1
 */
export function dotLook({ dots, size, camera }, depth) {
  const room = (Math.min(size.width, size.height) * camera.zoom) / Math.sqrt(dots.labels.length);
  return {
    radius: Math.min(4.6, 1 + room / 13) * (1 + 0.3 * depth),
    alpha: dots.bare ? 0.9 : 0.76 + 0.24 * depth,
  };
}

/**
 * @param {Frame} frame
 * @param {number} dot
 */
export function inkOf({ chosen, dots }, dot) {
  return chosen?.[dot] === 0 ? FADED : { alpha: 1, color: dots.palette[dots.styles[dot]][0] };
}

/**
 * @param {number[]} from
 * @param {number[]} to
 */
const segment = (from, to) => `M${from[0]} ${from[1]}L${to[0]} ${to[1]}`;

/**
 * @param {number[]} middle
 * @param {number} r
 */
const ring = ([x, y], r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/**
 * @param {Float64Array} places
 * @param {number} dot
 */
const at = (places, dot) => [places[3 * dot], places[3 * dot + 1]];

const RIM = Array.from({ length: 65 }, (_, step) => {
  const angle = (step * Math.PI) / 32;
  return [0.9 * Math.cos(angle), 0, 0.9 * Math.sin(angle)];
});
const FLOOR = Float32Array.from(RIM.flat());
const AXES = Float32Array.of(-0.9, 0, 0, 0.9, 0, 0, 0, -0.9, 0, 0, 0.9, 0, 0, 0, -0.9, 0, 0, 0.9);

/**
 * The axes and a ring around them, which show how the cloud is turned.
 * @param {Frame} frame
 * @returns {Stroke[]}
 */
function scaffold({ dots, camera, size, theme }) {
  if (dots.bare) return [];
  const ends = project(AXES, camera, size);
  const axes = dots.axes.map((_, axis) => segment(at(ends, 2 * axis), at(ends, 2 * axis + 1)));
  const floor = project(FLOOR, camera, size);
  const circle = `M${Array.from({ length: 65 }, (_, step) => at(floor, step).join(" ")).join("L")}`;
  const path = axes.join("") + (dots.axes.length === 3 ? circle : "");
  return [{ path, color: theme.muted, width: 1, alpha: 0.28 }];
}

/**
 * Solid lines to the true neighbors, dashed rings around the nearest on screen.
 * @param {Frame} frame
 * @returns {{under: Stroke[], over: Stroke[]}}
 */
function selection(frame) {
  const { scene, places, onScreen, theme } = frame;
  if (scene.selected === null) return { under: [], over: [] };
  const from = at(places, scene.selected);
  const lines = scene.neighbors.map((dot) => segment(from, at(places, dot))).join("");
  const ringOf = (/** @type {number} */ dot) => ring(at(places, dot), ringRadius(frame, dot));
  return {
    // Under the dots, so that a short line hides none of them.
    under: [{ path: lines, color: theme.accent, width: 1.6 }],
    over: [
      { path: onScreen.map(ringOf).join(""), color: theme.ink, width: 1, dash: [2.5, 2] },
      { path: ringOf(scene.selected), color: theme.accent, width: 2.2 },
    ],
  };
}

/**
 * @param {Frame} frame
 * @param {number} dot
 */
const ringRadius = (frame, dot) =>
  Math.max(6, dotLook(frame, frame.places[3 * dot + 2]).radius + 3.5);

/** @param {Frame} frame */
const isQuiet = ({ dots, thumbnails, camera }) =>
  dots.quiet || thumbnails.length > 0 || dots.labels.length > MOST_LABELLED * camera.zoom ** 2;

/**
 * As many of the scene's names as have room. They keep apart, so zooming in shows more.
 * @param {Frame} frame
 * @param {import("./labels.js").Labels} placer
 * @param {(text: string, font: string) => number} measure
 * @returns {Label[]}
 */
function namesOn({ scene, camera, size, theme }, placer, measure) {
  return scene.names.flatMap(([text, position, isDoubtful]) => {
    const [x, y] = project(Float32Array.from(position), camera, size);
    const font = isDoubtful ? `italic ${FONT}` : NAME_FONT;
    const width = measure(text, font);
    // One that the edge would cut moves in a little.
    const within = Math.max(width / 2 + 2, Math.min(size.width - width / 2 - 2, x));
    const box = { x: within, y, width, height: 18 };
    if (x < 0 || x > size.width || !placer.claim(box, 14)) return [];
    return [{ ...box, text, font, color: isDoubtful ? theme.muted : theme.ink, alpha: 1 }];
  });
}

/**
 * The dots to label, most wanted first, each as the disc that it covers.
 * @param {Frame} frame
 * @param {Set<number>} marked
 */
function discsOf(frame, marked) {
  const { dots, scene, places, onScreen, size, chosen } = frame;
  const tried = new Set(marked);
  const count = isQuiet(frame) ? 0 : dots.labels.length;
  for (let dot = 0; dot < count && tried.size < MOST_TRIED; dot++) {
    const x = places[3 * dot];
    const y = places[3 * dot + 1];
    if (x > 0 && y > 0 && x < size.width && y < size.height && chosen?.[dot] !== 0) tried.add(dot);
  }
  return new Map(
    [...tried].map((dot) => {
      const [x, y] = at(places, dot);
      const ringed = dot === scene.selected || onScreen.includes(dot);
      const radius = ringed ? ringRadius(frame, dot) : dotLook(frame, places[3 * dot + 2]).radius;
      return [dot, { x, y, radius }];
    }),
  );
}

/**
 * @param {Frame} frame
 * @param {import("./labels.js").Labels} placer
 * @param {(text: string, font: string) => number} measure
 * @param {string[]} axes the names to write at their ends
 * @returns {{under: Stroke[], over: Stroke[], labels: Label[]}}
 */
export function marks(frame, placer, measure, axes) {
  const { dots, scene, places, onScreen, size, theme } = frame;
  const [count, narrow] = [dots.labels.length, size.width < 420];
  const truly = scene.selected === null ? [] : [scene.selected, ...scene.neighbors];
  const marked = new Set([...truly, ...scene.notable, ...onScreen]);
  const discs = discsOf(frame, marked);
  const [from, ...ends] = truly.map((dot) => ({ x: places[3 * dot], y: places[3 * dot + 1] }));
  const avoided = [...discs].filter(([dot]) => count <= FEW || marked.has(dot));
  placer.begin(
    size,
    avoided.map(([, disc]) => disc),
    ends.map((to) => [from, to]),
  );

  /** @type {Label[]} */
  const labels = [];
  const leaders = new Map([theme.muted, theme.ink].map((color) => [color, ""]));
  /** @type {Label[] | undefined} */
  let names;
  for (const [dot, disc] of discs) {
    if (isQuiet(frame) && dot !== scene.selected) continue;
    if (!marked.has(dot)) names ??= namesOn(frame, placer, measure);
    // Among the names of regions, those of single dots wait until the reader is close.
    if (names?.length && discs.size === MOST_TRIED) break;
    const whole = dots.labels[dot];
    const text = whole.length > LONGEST_LABEL ? `${whole.slice(0, LONGEST_LABEL - 1)}…` : whole;
    const key = marked.has(dot);
    const font = key ? `600 ${FONT}` : narrow || count > FEW ? SMALL_FONT : FONT;
    // On a small picture, more leaders would only make a tangle.
    const farthest = key ? Infinity : count > FEW ? 0 : narrow ? 12 : 24;
    // In a crowd, labels keep their distance, or they would hide the dots.
    const width = measure(text, font) + (key || count <= FEW ? 0 : 14);
    const spot = placer.place(text, width, disc, farthest, key);
    if (!spot) continue;
    const [start, end] = spot.leader?.map(({ x, y }) => [x, y]) ?? [];
    const alpha = key ? 1 : 0.82 + 0.18 * places[3 * dot + 2];
    const color = truly.includes(dot) ? theme.accent : theme.ink;
    // An orange leader would pass for a line to a neighbor.
    const tint = key ? theme.ink : theme.muted;
    if (start) leaders.set(tint, leaders.get(tint) + segment(start, end));
    labels.push({ ...spot.box, dot, text, font, alpha, color, led: Boolean(start) });
    if (count > FEW && labels.length >= marked.size + (size.width * size.height) / 9000) break;
  }

  const tips = project(AXES, frame.camera, size);
  labels.push(...(names ?? namesOn(frame, placer, measure)));
  for (const [axis, text] of dots.bare ? [] : axes.entries()) {
    const [x, y] = at(tips, 2 * axis + 1);
    const spot = placer.place(`axis ${axis}`, measure(text, SMALL_FONT), { x, y, radius: 2 }, 0);
    if (spot) labels.push({ ...spot.box, text, font: SMALL_FONT, color: theme.muted, alpha: 1 });
  }
  const leaderLines = [...leaders].map(([color, path]) => ({ path, color, width: 0.8 }));
  const { under, over } = selection(frame);
  return { under: [...scaffold(frame), tears(frame), ...leaderLines, ...under], over, labels };
}

/**
 * @param {Frame} frame
 * @returns {Stroke}
 */
function tears({ scene, places }) {
  const path = scene.torn.map(([from, to]) => segment(at(places, from), at(places, to))).join("");
  return { path, color: TORN, width: 0.8, alpha: 0.45 };
}

/**
 * Dots from the farthest to the nearest.
 * @param {Float64Array} places
 */
export function backToFront(places) {
  const order = Array.from({ length: places.length / 3 }, (_, dot) => dot);
  return order.sort((a, b) => places[3 * a + 2] - places[3 * b + 2]);
}
