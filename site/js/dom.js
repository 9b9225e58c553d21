// Small helpers for the page.

/**
 * The element that the page's template guarantees.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T}
 */
export function find(parent, selector) {
  const element = parent.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T[]}
 */
export function all(parent, selector) {
  return /** @type {T[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Handle `type` events from the elements within `root` that match `selector`, present or future.
 * @template {Element} [T=HTMLElement]
 * @param {EventTarget} root
 * @param {string} type
 * @param {string} selector
 * @param {(element: T, event: Event) => void} handle
 */
export function on(root, type, selector, handle) {
  root.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(/** @type {T} */ (element), event);
  });
}

/** A script's download shows no progress, so only time tells that it has stalled. */
export const SCRIPT_MS = 60_000;

/** @type {Map<string, Promise<unknown>>} */
const scripts = new Map();

/**
 * Run a classic script once. Unlike modules and fetch, these load from file:// too.
 * @param {string} src
 */
export function loadScript(src) {
  const loading =
    scripts.get(src) ??
    new Promise((resolve, reject) => {
      const onerror = () => {
        clearTimeout(timer);
        scripts.delete(src);
        reject(new Error("A file of this site could not be loaded. Check the connection."));
      };
      const timer = setTimeout(onerror, SCRIPT_MS);
      const onload = () => resolve(clearTimeout(timer));
      document.head.append(
        Object.assign(document.createElement("script"), { src, onload, onerror }),
      );
    });
  scripts.set(src, loading);
  return loading;
}

/**
 * `run` at once, and then at most every `ms`; the last call is never lost.
 * @param {number} ms
 * @param {() => void} run
 */
export function throttled(ms, run) {
  let resting = false;
  let wanted = false;
  return function call() {
    wanted = resting;
    if (resting) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (wanted) call();
    }, ms);
    run();
  };
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** How many times its usual size a figure's text is, as in a lecture hall. @param {Element} part */
export const textScale = (part) => Number.parseFloat(getComputedStyle(part).fontSize) / 14;

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Do `change`. If that takes the focus from within `root`, it goes to the nearest thing left.
 * @param {HTMLElement} root
 * @param {() => void} change
 */
export function holdingFocus(root, change) {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || !root.contains(focused)) return change();
  const around = [];
  for (let at = focused; at !== root; at = at.parentElement ?? root) around.push(at.parentElement);
  change();
  if (document.activeElement === focused && !focused.closest("[hidden]")) return;
  // No text box, which would raise a phone's keyboard.
  const others = around.flatMap((at) => (at ? all(at, "button, summary, [tabindex='0']") : []));
  for (const candidate of [focused, ...others]) {
    if (!candidate.getClientRects().length) continue;
    candidate.focus({ preventScroll: true });
    if (document.activeElement === candidate) return;
  }
}

/**
 * Only if it differs, or a screen reader would say it again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
