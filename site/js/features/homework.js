// The homework page: a teacher's picker or, if the link or the package names exercises, those.

import { all, find } from "../dom.js";
import { listenForCopies } from "../embedding/snippet.js";
import { picker } from "../homework/picker.js";
import { FINISHED, Student } from "../homework/student.js";
import { openRecord } from "../scorm/record.js";

/**
 * @typedef {object} Config
 * @property {Record<string, string[]>} offered the site's exercises, by lesson
 * @property {string[]} picked by the course file
 * @property {string} title
 * @property {number} words tells the site's vocabulary from another
 * @property {string} commonSeed
 */

/** @type {Feature} */
export async function homework(_, page) {
  const [root] = all(document, ".homework");
  if (!root) return;
  const { address, shelf } = page;
  /** @type {Config} */
  const config = JSON.parse(find(root, "script").textContent);
  const [teachers, students] = [find(root, ".picker"), find(root, ".student")];
  const course = await openRecord([...config.picked, FINISHED], shelf);
  const student = new Student(students, config, page, course);
  /** @type {string | undefined} */
  let shown;

  function follow() {
    const [wanted = "", seed = ""] = course
      ? [String(config.picked), course.student]
      : [address.get("exercises"), address.get("seed")?.trim()];
    if (shown === `${wanted}&${seed}`) return;
    if (shown !== undefined && wanted) scrollTo(0, 0);
    shown = `${wanted}&${seed}`;
    teachers.hidden = Boolean(wanted);
    students.hidden = !wanted;
    student.open(wanted, seed);
  }

  listenForCopies(root);
  if (!course) picker(teachers, config, page);
  address.watchers.add(follow);
  follow();
  root.dataset.open = "";
}
