// Between the controls that Python wrote and a figure's settings.

import { all, find, on } from "../dom.js";

/** @typedef {import("../state/settings.js").Settings} Settings */
/** @typedef {{element: HTMLElement, typed?: string}} Source where a change was made */

/** @param {HTMLInputElement} input */
const nameOf = (input) => input.dataset.name ?? input.name;

/** @param {HTMLInputElement} input */
const stopsOf = (input) => input.dataset.stops?.split(",");

/** A number is taken as complete after this long: 25000 begins with four other numbers. */
const PAUSE_MS = 600;

/** Boxes whose text is sent when it is complete, not on each key. */
const TYPED = "input[type=number], input[data-prefix], .entry :is(input, textarea)";

/**
 * @param {HTMLElement} root
 * @param {HTMLInputElement} input
 */
function textOf(root, input) {
  if (input.type !== "checkbox") {
    return stopsOf(input)?.[input.valueAsNumber] ?? (input.dataset.prefix ?? "") + input.value;
  }
  if (!input.dataset.name) return input.checked ? "on" : "off";
  /** @type {HTMLInputElement[]} */
  const checked = all(root, `[name="${input.name}"]:checked`);
  return checked.map((box) => box.value).join(",");
}

/** Whether it holds text of the reader's, which no answer may replace. @param {HTMLElement} box */
export function isReaders(box) {
  if ("editing" in box.dataset && box === document.activeElement) return true;
  return box.matches(".entry input, textarea, [aria-invalid]");
}

/** What tells a button from the others, whichever answer wrote it. @param {HTMLElement} button */
function captionOf(button) {
  const words = [...button.childNodes].filter((node) => node instanceof Text);
  return `${button.closest("output")?.name} ${words.map(({ data }) => data.trim()).join("")}`;
}

/**
 * @param {HTMLElement} root
 * @param {Settings} settings
 */
export function listen(root, settings) {
  let pause = 0;

  /** @param {HTMLInputElement} input */
  function send(input) {
    clearTimeout(pause);
    delete input.dataset.editing;
    const text = textOf(root, input);
    const source = { element: input, typed: input.matches(TYPED) ? input.value : undefined };
    if (input.matches(".entry input")) input.value = "";
    const how = { source, answers: Boolean(input.closest(".offer")), slid: input.type === "range" };
    settings.set({ [nameOf(input)]: text }, how);
  }

  on(root, "input", "[name]", (/** @type {HTMLInputElement} */ input) => {
    if (input.type === "file" || !settings.fields.has(nameOf(input))) return;
    if (!input.matches(TYPED)) return send(input);
    input.dataset.editing = "";
    clearTimeout(pause);
    const { typing } = input.dataset;
    if (typing) settings.set({ [typing]: input.value }, { fleeting: true });
    else if (input.type === "number" && input.value && input.validity.valid) {
      const source = { element: input, typed: input.value };
      const finish = () => settings.set({ [input.name]: input.value }, { source });
      pause = window.setTimeout(finish, PAUSE_MS);
    }
  });
  on(root, "change", "input[name]", (/** @type {HTMLInputElement} */ input) => {
    if (input.type === "file") {
      const text = settings.textFor(input.files ?? []);
      input.value = "";
      if (text) settings.set({ [input.name]: text }, { source: { element: input } });
    } else if (input.matches(TYPED) && !input.closest(".entry")) send(input);
  });
  // A sandboxed frame submits no forms, so Enter is handled here.
  on(root, "keydown", ".entry input", (/** @type {HTMLInputElement} */ input, event) => {
    const { key, isComposing } = /** @type {KeyboardEvent} */ (event);
    if (key === "Enter" && !isComposing) send(input);
  });
  on(root, "paste", "[data-separator]", (/** @type {HTMLInputElement} */ input, event) => {
    const text = /** @type {ClipboardEvent} */ (event).clipboardData?.getData("text") ?? "";
    const lines = text.trim().split(/\s*[\n\r\t]\s*/);
    if (lines.length < 2) return;
    event.preventDefault();
    const [from, to] = [input.selectionStart ?? 0, input.selectionEnd ?? 0];
    input.setRangeText(lines.join(input.dataset.separator), from, to, "end");
    input.dataset.editing = "";
  });
  on(root, "click", "[data-send]", (button) => send(find(root, `#${button.dataset.send}`)));
  on(root, "click", "[data-set]:not([aria-disabled])", (element) => {
    const [caption, answers] = [captionOf(element), Boolean(element.closest(".offer"))];
    const reread = () => {
      const now = all(root, "[data-set]").find((button) => captionOf(button) === caption);
      return now && JSON.parse(now.hasAttribute("aria-disabled") ? "{}" : (now.dataset.set ?? ""));
    };
    settings.set(JSON.parse(element.dataset.set ?? ""), { reread, source: { element }, answers });
  });
}

/**
 * Make every control show its setting.
 * @param {HTMLElement} root
 * @param {Settings} settings
 */
export function reflect(root, settings) {
  /** @type {HTMLInputElement[]} */
  const inputs = all(root, ".control :is(input, select)");
  for (const input of inputs) {
    const field = settings.fields.get(nameOf(input));
    if (!field || field.once || field.files || isReaders(input)) continue;
    const text = settings.get(nameOf(input));
    const stops = stopsOf(input);
    if (input.type === "radio") input.checked = input.value === text;
    else if (input.type === "checkbox") input.checked = text.split(",").includes(input.value);
    else if (stops) {
      input.value = String(stops.findLastIndex((stop) => Number(stop) <= Number(text)));
      input.setAttribute("aria-valuetext", text);
    } else if (input.value !== text) {
      input.value = text;
      // A link may name what the picture that stands in for it does not offer.
      if (input instanceof HTMLSelectElement && text && input.selectedIndex < 0) {
        input.add(new Option(text, text, false, true));
      }
    }
  }
  for (const value of all(root, "[data-value]")) {
    /** @type {HTMLInputElement} */
    const slider = find(root, `[type=range][name=${value.dataset.value}]`);
    const shown = slider.value.replace("-", "−") + value.dataset.unit;
    if (value.textContent !== shown) value.textContent = shown;
  }
}
