// What Python sends. The Python side is host.py, figures/kit/answer.py and publish/figure_block.py.

/** Settings as they stand in the address. */
type Texts = Record<string, string>;

interface Site {
  worker: string;
  plotly: string;
  /** The address and size in bytes of each runtime and data file. */
  files: Record<string, [string, number]>;
}

interface Field {
  /** Its name in the address, or null if it never stands there. */
  key: string | null;
  default: string;
  camera: boolean;
  once: boolean;
  /** The reader's own work, which prompts keep. "data" changes the figure's numbers. */
  own: "record" | "data" | null;
  files: "small" | "large" | null;
  range: [number, number] | null;
}

interface FigureConfig {
  name: string;
  title: string;
  /** The page's main figure, which also answers for keys that belong to no figure. */
  main: boolean;
  /** Python keeps a state for it, which its settings cannot bring back. */
  stateful: boolean;
  fields: Record<string, Field>;
  /** The settings whose defaults follow the words; null for a figure that has no words. */
  ofWords: string[] | null;
  needs: string[];
  /** The data files that some state of it reads. */
  reads: string[];
  /** The script of its prepared states, or "" if it has none. */
  states: string;
  scene: Scene | null;
  embed: string;
}

/** A figure's private settings, and the files that they name, in base 64. */
type Kept = Record<"texts" | "files", [string, string][]>;

interface Dots {
  key: string;
  positions: string;
  labels: string[];
  styles: number[];
  /** A color and an SVG path for each style. */
  palette: [string, string][];
  axes: string[];
  ids: string[] | null;
  /** What each style stands for. */
  groups: string[];
  twin: { title: string; positions: string } | null;
  /** Only the key, if the page has those images already. */
  images: ImageFile | null;
  /** Only the selected dot's label is written. */
  quiet: boolean;
  /** No axes are drawn. */
  bare: boolean;
}

/** Where each row's image lies, in one of the page's files or in `bytes`. */
type ImageFile = { key: string; path?: string; span?: number[]; bytes?: string } & (
  | { kind: "sprite"; cell: [number, number]; across: number }
  | { kind: "zip"; entries: string }
  | { kind: "pixels"; side: number; channels: number }
);

/** A dot outside the sample that is drawn. */
interface Extra {
  position: number[];
  label: string;
  style: number;
  id: string;
}

interface Scene {
  extras: Extra[];
  /** The style of the dots in no group, which in a crowd stay behind the others. */
  backdrop: number;
  dots: Dots | null;
  pick: string;
  selected: number | null;
  neighbors: number[];
  /** Pairs of true neighbors that are drawn far apart. */
  torn: [number, number][];
  nearest: number;
  /** What a dot is called if it is among the nearest on screen: by its number, or else "others". */
  flags: Texts;
  /** Each dot's place by true distance, as "4th"; empty if Python has not ranked them. */
  ranks: string[];
  /** Dots whose labels come before others. */
  notable: number[];
  /** A bit for each dot, in base64, if some are to stand out from the rest. */
  chosen: string;
  /** To write on the picture: text, position and whether it is doubtful. The most wanted first. */
  names: [string, number[], boolean][];
}

interface ChartSpec {
  plotly: { data: { hoverinfo?: string }[]; layout: object };
  aim: string;
}

interface Answer {
  texts: Texts;
  html: string;
  description: string;
  scene: Scene | null;
  charts: ChartSpec[];
  /** Why the text of a control was not taken, by its name. */
  refused: Texts;
  download: { name: string; text: string; pieces?: Blob[] } | null;
}

interface Question {
  figure: string;
  ticket: number;
  texts: Texts;
  /** The settings that the reader has just changed, whose bad texts are refused. */
  changed: string[];
  /** The key of the dots that the page has already. */
  dots: string;
  /** Whether to leave out the frames of a picture that forms. */
  still: boolean;
}

type JobReport = { client: number; ticket: number } & (
  | { type: "progress"; task: string; fraction: number }
  | { type: "view"; answer: Answer; last: boolean; settled: boolean; positions?: ArrayBuffer }
  | { type: "positions"; dots: string; positions: ArrayBuffer }
  | { type: "piece"; positions: ArrayBuffer }
  | { type: "wait" }
  | { type: "refusal"; reason: string; control: string; html: string }
  | { type: "elsewhere"; changes: Texts }
  | { type: "fault"; reason: string }
);

type EngineReport =
  | JobReport
  | { type: "starting"; fraction: number }
  | { type: "ready" | "downloading" }
  | { type: "failure"; reason: string };

interface Page {
  openRecord?: typeof import("./scorm/record.js").openRecord;
  address: import("./state/address.js").Address;
  site: Site;
  engine: import("./state/engine.js").Engine;
  shelf: import("./shelf.js").Shelf;
}

type Feature = (figures: import("./figure/figure.js").Figure[], page: Page) => void;

interface Camera {
  turn: number;
  tilt: number;
  zoom: number;
  x: number;
  y: number;
}

interface Window {
  /** Only in a page that one-file/opener.js has unpacked. */
  savedFile?: { kept: Kept };
  Plotly: Record<"react" | "purge", (plot: HTMLElement, ...rest: object[]) => unknown>;
  /** The teaching page's picture of each figure, as HTML. */
  gallery: Record<string, string>;
  prerendered: Record<string, [Texts, Answer][]>;
}

declare module "pyodide/pyodide.asm.mjs";

/** The head of Pyodide's lock file, filled in by the bundler. */
declare const LOCK_INFO: object;

declare module "@tensorflow/tfjs-backend-wasm/wasm-out/tfjs-backend-wasm.js";
