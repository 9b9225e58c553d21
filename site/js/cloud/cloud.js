// The cloud on its canvas. The camera is a few of the figure's settings.

import { bytesOf, calm, find, on, textScale } from "../dom.js";
import { nearest, pixelsPerUnit, project, reachOf } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { Labels, overlap } from "./labels.js";
import { marks } from "./marks.js";
import { Motion } from "./motion.js";
import { Painter } from "./paint.js";
import { listOnScreen } from "./screen-list.js";

/** @typedef {import("./marks.js").Frame} Frame */

const DEGREES_PER_PIXEL = 0.4;
const SPIN_DEGREES_PER_SECOND = 12;
const TAP_PIXELS = 24;
/** With more dots, a frame has no time for Python's answers: it hears once the camera rests. */
const [MOST_WITH_ANSWERS, REST_MS] = [20_000, 150];
/** @type {Camera} */
const STRAIGHT_ON = { turn: 0, tilt: 0, zoom: 1, x: 0, y: 0 };
const CAMERA_FIELDS = /** @type {(keyof Camera)[]} */ (Object.keys(STRAIGHT_ON));

/** One byte for each bit. @param {string} base64 */
function bitsOf(base64) {
  const bytes = bytesOf(base64);
  const bits = new Uint8Array(8 * bytes.length);
  for (let i = 0; i < bits.length; i++) bits[i] = (bytes[i >> 3] >> (7 - (i & 7))) & 1;
  return bits;
}

export class Cloud {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Dots | undefined} */
  #sent;
  /** Those, and the scene's extras. @type {Dots | undefined} */
  #dots;
  /** The last frame drawn. @type {Frame | undefined} */
  frame;
  /** @type {ReturnType<typeof marks> | undefined} */
  marks;
  /** Called after each frame. @type {Set<() => void>} */
  watchers = new Set();
  /** Chooses the images to draw over the dots. @type {(frame: Frame) => Frame["thumbnails"]} */
  thumbnails = () => [];
  /** Called for a tap that meets no dot. */
  missed = () => {};
  /** @type {Uint8Array | undefined} */
  #chosen;
  /** Stands in for those while a group of the legend is pointed at. @type {Uint8Array | undefined} */
  #lit;
  /** Counts the changes of the dots and their positions. */
  #moves = 0;
  /** What `#places` were last worked out from, and how often. */
  #projected = { from: "", version: 0 };
  /** @type {number[] | undefined} */
  #reach;
  /** What has changed of the camera, and is not in the settings yet. @type {Texts} */
  #held = {};
  #resting = 0;
  #motion = new Motion();
  #labels = new Labels();
  #places = new Float64Array();
  #queued = 0;
  /** When the slow turn last moved; 0 if it is off. */
  #spun = 0;
  #inSight = true;
  #listening = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {import("../state/settings.js").Settings} settings
   */
  constructor(root, settings) {
    this.root = root;
    this.settings = settings;
    this.host = find(root, ".scene");
    this.painter = new Painter(document.createElement("canvas"));
    this.host.replaceChildren(this.painter.canvas);
    listenForGestures(this.host, {
      drag: (dx, dy, pan) => this.#drag(dx, dy, pan),
      zoom: (factor, x, y) => this.#zoom(factor, x, y),
      tap: (x, y) => this.#tap(x, y),
      reset: () => this.#aim(this.#cameraIn(settings.defaults)),
      zoomable: settings.fields.has("zoom"),
    });
    on(root, "click", "[data-spin]", () => this.host.isConnected && this.spin(!this.#spun));
    // What a button or a slider has aimed the camera at stays in view.
    on(root, "input", "[name=turn]", () => this.host.isConnected && this.spin(false));
    on(
      root,
      "click",
      ":is(.buttons, .rail) [data-set]",
      () => this.host.isConnected && this.spin(false),
    );
    new ResizeObserver(() => this.#draw(performance.now())).observe(this.host);
    new IntersectionObserver((entries) => {
      this.#inSight = entries[entries.length - 1].isIntersecting;
      this.redraw();
    }).observe(this.host);
    const veil = { attributeFilter: ["data-veiled"] };
    new MutationObserver(() => this.redraw()).observe(root.closest(".staged") ?? root, veil);
    const { signal } = this.#listening;
    for (const type of ["click", "input"]) {
      root.addEventListener(type, () => this.#letGo(), { capture: true, signal });
    }
    addEventListener("themechange", () => this.#draw(performance.now()), { signal });
    calm.addEventListener("change", () => this.spin(false), { signal });
  }

  close() {
    this.#listening.abort();
    this.#scene = this.#sent = this.#dots = this.frame = undefined;
    this.#spun = 0;
    this.#held = {};
  }

  get scene() {
    return this.#scene;
  }

  /** As Python sent them. */
  get dots() {
    return this.#sent;
  }

  /** Of the dots it has, which Python need not send again. */
  get key() {
    return this.#dots?.key;
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#shows;
    if (scene.dots && scene.dots.key !== this.key) {
      this.#dots = this.#sent = scene.dots;
      this.#motion.moveTo(scene.dots);
      this.#lit = undefined;
      this.#moved();
    }
    if (scene.chosen !== this.#scene?.chosen || scene.dots) {
      this.#chosen = scene.chosen ? bitsOf(scene.chosen) : undefined;
    }
    if (scene.extras) this.#addExtras(scene.extras);
    const length = 3 * (this.#dots?.labels.length ?? 0);
    if (this.#places.length !== length) this.#places = new Float64Array(length);
    this.#scene = scene;
    if (this.#flat) this.#spun = 0;
    this.#showSpin();
    // Answers keep coming while the reader turns the cloud, and must not cost it frames.
    if (this.#shows !== before) this.#draw(performance.now());
  }

  /**
   * @param {string} key of the dots that have moved
   * @param {ArrayBuffer} positions three float32 numbers for each
   */
  move(key, positions) {
    if (key !== this.key) return;
    this.#motion.jumpTo(new Float32Array(positions));
    this.#moved();
    this.redraw();
  }

  /** A flat picture that has the window to itself fills it. */
  #moved() {
    const fills = this.#flat && this.settings.fields.has("zoom");
    this.#reach = fills ? reachOf(this.#motion.positions(Infinity)) : undefined;
    this.#moves++;
  }

  /** Let the dots of one style stand out, or with none, those of the scene again. @param {number} [style] */
  light(style) {
    const styles = style === undefined ? undefined : this.#dots?.styles;
    if (!styles && !this.#lit) return;
    this.#lit = styles && Uint8Array.from(styles).map((_, dot) => Number(styles[dot] === style));
    this.redraw();
  }

  get #shows() {
    return JSON.stringify([this.key, { ...this.#scene, dots: null }]);
  }

  /** @param {Extra[]} extras */
  #addExtras(extras) {
    const sent = this.#sent;
    if (!sent || (!extras.length && this.#dots === sent)) return;
    const positions = extras.flatMap(({ position }) => position);
    this.#motion.extend(sent.labels.length, positions);
    this.#moves++;
    this.#dots = {
      ...sent,
      labels: sent.labels.concat(extras.map(({ label }) => label)),
      styles: sent.styles.concat(extras.map(({ style }) => style)),
      ids: (sent.ids ?? sent.labels).concat(extras.map(({ id }) => id)),
    };
  }

  /** @param {boolean} wanted */
  spin(wanted) {
    this.#spun = wanted ? performance.now() : 0;
    this.#showSpin();
    this.redraw();
  }

  #showSpin() {
    this.root.querySelector("[data-spin]")?.setAttribute("aria-pressed", String(this.#spun > 0));
  }

  /** @param {Texts} texts */
  #cameraIn(texts) {
    const camera = { ...STRAIGHT_ON };
    for (const name of CAMERA_FIELDS) {
      const field = this.settings.fields.get(name);
      if (!field?.range) continue;
      const value = Number(texts[name] || Number.NaN);
      camera[name] =
        value >= field.range[0] && value <= field.range[1] ? value : Number(field.default);
    }
    return this.#flat ? { ...camera, turn: 0, tilt: 0 } : camera;
  }

  get #camera() {
    return this.#cameraIn({ ...this.settings.texts, ...this.#held });
  }

  get #flat() {
    return this.#dots?.axes.length === 2;
  }

  /** In pixels that grow with the figure's text, as all that is drawn then does. */
  get #size() {
    const scale = textScale(this.host);
    const { clientWidth, clientHeight } = this.host;
    return { width: clientWidth / scale, height: clientHeight / scale, reach: this.#reach };
  }

  /** @param {Partial<Camera>} wanted */
  #aim(wanted) {
    /** @type {Texts} */
    const changes = {};
    for (const [name, value] of Object.entries(wanted)) {
      const range = this.settings.fields.get(name)?.range;
      if (!range) continue;
      const within =
        name === "turn"
          ? ((value + 900) % 360) - 180
          : Math.max(range[0], Math.min(range[1], value));
      changes[name] = String(Number(within.toFixed(name === "turn" || name === "tilt" ? 1 : 4)));
    }
    this.#motion.takeHold();
    if ((this.#dots?.labels.length ?? 0) <= MOST_WITH_ANSWERS) return this.settings.set(changes);
    Object.assign(this.#held, changes);
    clearTimeout(this.#resting);
    this.#resting = window.setTimeout(() => this.#letGo(), REST_MS);
    this.redraw();
  }

  #letGo() {
    const held = this.#held;
    this.#held = {};
    if (Object.keys(held).length) this.settings.set(held);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   * @param {boolean} pan
   */
  #drag(dx, dy, pan) {
    const camera = this.#camera;
    const scale = pixelsPerUnit(camera, this.#size);
    this.spin(false);
    if (this.#flat || (pan && this.settings.fields.has("x"))) {
      return this.#aim({ x: camera.x - dx / scale, y: camera.y + dy / scale });
    }
    this.#aim({
      turn: camera.turn + dx * DEGREES_PER_PIXEL,
      tilt: camera.tilt + dy * DEGREES_PER_PIXEL,
    });
  }

  /**
   * The place under the pointer stays there.
   * @param {number} factor
   * @param {number} x
   * @param {number} y
   */
  #zoom(factor, x, y) {
    const [before, size] = [this.#camera, this.#size];
    this.#aim({ zoom: before.zoom * factor });
    const shift = 1 / pixelsPerUnit(before, size) - 1 / pixelsPerUnit(this.#camera, size);
    this.#aim({
      x: before.x + (x - size.width / 2) * shift,
      y: before.y - (y - size.height / 2) * shift,
    });
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#aim({ zoom: this.#camera.zoom * factor });
  }

  /** Bring the selected dot to the middle. */
  center() {
    const [dot, camera, size] = [this.#scene?.selected, this.#camera, this.#size];
    if (typeof dot !== "number") return;
    const scale = pixelsPerUnit(camera, size);
    this.#aim({
      x: camera.x + (this.#places[3 * dot] - size.width / 2) / scale,
      y: camera.y - (this.#places[3 * dot + 1] - size.height / 2) / scale,
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #tap(x, y) {
    // The dots that stand in for a link's are not the link's to choose from.
    if (!this.#scene || !this.#dots || this.settings.linked) return;
    const dot = this.dotAt(x, y);
    if (dot === undefined) return this.missed();
    this.settings.set({ [this.#scene.pick]: (this.#dots.ids ?? this.#dots.labels)[dot] });
  }

  /**
   * The dot that a tap there would select.
   * @param {number} x
   * @param {number} y
   */
  dotAt(x, y) {
    const holds = overlap.bind(null, { x, y, width: 0, height: 0 });
    const thumbnail = this.frame?.thumbnails.findLast(holds);
    const [hit] = nearest(this.#places, x, y, 1);
    if (thumbnail || !hit) return thumbnail?.dot;
    const label = this.marks?.labels.find(holds);
    // A finger aimed at a dot often lands on a label, so a label only counts away from dots.
    if (hit.distance > TAP_PIXELS / 2 && label?.dot !== undefined) return label.dot;
    return hit.distance <= TAP_PIXELS ? hit.dot : undefined;
  }

  /** Draw again if the settings name another camera than the one drawn. */
  follow() {
    if (JSON.stringify(this.#camera) !== JSON.stringify(this.frame?.camera)) this.redraw();
  }

  redraw() {
    this.#queued ||= requestAnimationFrame(() => this.#draw(performance.now()));
  }

  /** @param {number} now */
  #draw(now) {
    const [scene, dots, size] = [this.#scene, this.#dots, this.#size];
    const spinning = this.#spun && this.#inSight;
    if (spinning) this.#spinOn(now);
    cancelAnimationFrame(this.#queued);
    this.#queued = 0;
    if (!scene || !dots || !size.width || !size.height) return;

    const camera = this.#motion.camera(this.#camera, now);
    const moving = this.#motion.isMoving(now);
    // A click moves no dot, so it costs no pass over them all.
    const from = JSON.stringify([this.#moves, camera, size, moving && now]);
    if (from !== this.#projected.from) {
      project(this.#motion.positions(now), camera, size, this.#places);
      this.#projected = { from, version: this.#projected.version + 1 };
    }
    const places = this.#places;
    // Neighbors on screen are those of where the dots will rest, not of places they pass through.
    const resting = moving ? project(this.#motion.positions(Infinity), this.#camera, size) : places;
    const { selected } = scene;
    const onScreen =
      selected === null
        ? []
        : nearest(
            resting,
            resting[3 * selected],
            resting[3 * selected + 1],
            scene.nearest,
            selected,
          );
    const style = getComputedStyle(this.host);
    const theme = {
      ink: style.color,
      muted: style.borderTopColor,
      accent: style.borderBottomColor,
      paper: style.backgroundColor,
    };
    this.frame = {
      ...{ dots, scene, places, camera, size, theme },
      onScreen: onScreen.map(({ dot }) => dot),
      chosen: this.#lit ?? this.#chosen,
      version: this.#projected.version,
      thumbnails: [],
    };
    this.frame.thumbnails = this.thumbnails(this.frame);
    // A lesson may hold back the names of the axes until it has explained them.
    const axes = this.root.matches("[data-veiled~=axes] > :not(.full)") ? [] : dots.axes;
    this.marks = marks(this.frame, this.#labels, this.painter.measure, axes);
    const names = this.marks.labels.filter(({ dot }) => dot === undefined);
    this.frame.thumbnails = this.frame.thumbnails.filter(
      (box) => box.dot === selected || !names.some((name) => overlap(name, box)),
    );
    this.painter.paint(this.frame, this.marks);
    listOnScreen(this.root, this.frame);
    for (const watcher of this.watchers) watcher();
    if (moving || spinning) this.redraw();
  }

  /** @param {number} now */
  #spinOn(now) {
    const seconds = Math.min(now - this.#spun, 1000) / 1000;
    // With reduced motion the cloud turns in still steps, one a second.
    if (seconds < (calm.matches ? 1 : 0.008)) return;
    this.#spun = now;
    this.#aim({ turn: this.#camera.turn + seconds * SPIN_DEGREES_PER_SECOND });
  }
}
