import assert from "node:assert/strict";
import { test } from "node:test";
import { answersIn, readProgress, total, withResult } from "../js/scorm/progress.js";

/** @param {unknown} record */
const read = (record, hasStatus = true) => readProgress(JSON.stringify(record), hasStatus);
const result = (answers = {}, score = 0, finished = false) => ({ answers, score, finished });

test("format 1 goes by a question's name, and later ones by its words too", () => {
  const answers = { one_group_aaaa: 0, turn_bbbb: 2 };
  const keys = ["one_group_cccc", "turn_bbbb", "swap_dddd"];
  const found = (/** @type {unknown} */ record) => answersIn(read(record), "projection", keys);
  assert.deepEqual(found({ format: 1, answers }), { one_group_cccc: 0, turn_bbbb: 2 });
  assert.deepEqual(found({ format: 2, answers }), { turn_bbbb: 2 });
  assert.deepEqual(found(withResult(read(""), "projection", result(answers))), { turn_bbbb: 2 });
  for (const other of ["", null, 3, { format: 2 }, { answers }]) assert.deepEqual(found(other), {});
});

test("an earlier record waits for its own lesson, whatever others save", () => {
  let progress = read({ format: 1, answers: { turn_aaaa: 1 } });
  progress = read(withResult(progress, "distance", result({ fresh_bbbb: 0 })));
  const answers = answersIn(progress, "projection", ["turn_cccc"]);
  assert.deepEqual(answers, { turn_cccc: 1 });
  progress = read(withResult(progress, "projection", result(answers)));
  assert.equal(progress.earlier, undefined);
  assert.deepEqual(answersIn(progress, "distance", ["fresh_bbbb"]), { fresh_bbbb: 0 });
});

test("where the system gives no status, four earlier answers were a completed lesson", () => {
  const [three, four] = [3, 4].map((count) => ({
    format: 2,
    answers: { ...Array(count).fill(0) },
  }));
  const completed = [read(three, false), read(four, false), read(four)].map((p) => p.completed);
  assert.deepEqual(completed, [false, true, false]);
});

test("an item that was never opened counts as nothing, and one that was taken out not at all", () => {
  const items = { a: result({}, 100, true), gone: result({}, 25) };
  const progress = read({ format: 3, items });
  assert.deepEqual(total(progress, ["a"]), { score: 100, finished: true });
  assert.deepEqual(total(progress, ["a", "b", "c"]), { score: 33.33, finished: false });
});
