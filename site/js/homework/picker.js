// The teacher's side: ticked exercises become a link, sheets and a key.

import { renderSVG } from "uqr";
import { all, find, on } from "../dom.js";
import { linkTo, offer, warning } from "../embedding/snippet.js";
import { Desk, orReason } from "./desk.js";

/**
 * @param {HTMLElement} root
 * @param {import("../features/homework.js").Config} config
 * @param {Page} page
 */
export function picker(root, { offered, picked, title, commonSeed }, { address, engine, shelf }) {
  const desk = new Desk(engine, root);
  /** @type {(name: string) => HTMLInputElement[]} */
  const boxes = (name) => all(root, `[name=${name}]`);
  const [common] = boxes("common");
  /** @type {HTMLTextAreaElement} */
  const students = find(root, "#students");
  const [pages, problem] = [find(root, ".pages"), find(root, ".refusal")];
  const ticked = () => boxes("exercise").flatMap((box) => (box.checked ? [box.value] : []));
  /** @param {[string, string][]} more */
  const link = (...more) => linkTo("", location.href, [["exercises", String(ticked())], ...more]);

  function follow() {
    const names = address.get("pick")?.split(",") ?? picked;
    const wanted = names.flatMap((name) => (Object.hasOwn(offered, name) ? offered[name] : name));
    for (const box of boxes("exercise")) box.checked = wanted.includes(box.value);
    for (const box of boxes("lesson")) {
      box.checked = offered[box.value].every((name) => wanted.includes(name));
      box.indeterminate = !box.checked && offered[box.value].some((name) => wanted.includes(name));
    }
    common.checked = address.get("numbers") === "same";
    const url = common.checked ? link(["seed", commonSeed]) : link();
    const any = ticked().length > 0;
    offer(find(root, ".copy"), any ? url.href : "");
    find(root, ".copy ~ .warning").textContent = any ? warning(url, false) : "";
    students.disabled = common.checked;
    outdate();
  }

  /** Sheets must never be for other exercises or students than those on the page. */
  function outdate() {
    desk.cancel();
    pages.replaceChildren();
    problem.textContent = "";
    find(root, "[data-do=print]").hidden = true;
  }

  on(
    root,
    "input",
    "[type=checkbox]",
    (/** @type {HTMLInputElement} */ { name, value, checked }) => {
      for (const box of boxes("exercise")) {
        if (name === "lesson" && offered[value].includes(box.value)) box.checked = checked;
      }
      address.change([
        ["pick", String(ticked())],
        ["numbers", common.checked ? "same" : null],
      ]);
    },
  );
  students.value = shelf.get("students") ?? "";
  students.addEventListener("input", () => {
    shelf.set("students", students.value);
    outdate();
  });
  on(root, "click", "[data-do]", async ({ dataset }) => {
    if (dataset.do === "print") return print();
    if (dataset.do === "retry") return desk.retry();
    outdate();
    if (dataset.do === "cancel") return;
    const request = {
      do: dataset.do,
      wanted: String(ticked()),
      offered,
      title,
      students: common.checked ? "" : students.value,
      link: link().href,
    };
    const reply = await orReason(desk.ask(request), problem);
    if (!reply) return;
    pages.innerHTML = reply.pages;
    // Nobody types such an address from paper.
    for (const { href, parentElement } of /** @type {HTMLAnchorElement[]} */ (all(pages, "a"))) {
      const src = `data:image/svg+xml,${encodeURIComponent(renderSVG(href, { border: 4 }))}`;
      parentElement?.before(Object.assign(new Image(), { src, alt: "The address as a QR code" }));
    }
    find(root, "[data-do=print]").hidden = false;
    find(root, "[data-do=print]").focus();
  });
  address.watchers.add(follow);
  follow();
}
