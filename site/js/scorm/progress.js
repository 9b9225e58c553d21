// What a package keeps in a record's suspend_data, which may have 4,096 characters.
//
// A record belongs to one item of the package, or in Open edX to them all.

/** @typedef {Record<string, any>} Answers by key: a name, "_" and a digest of the question */
/** @typedef {{answers: Answers, score: number, finished: boolean}} Result of one item; 0 to 100 */
/**
 * @typedef {object} Progress
 * @property {number} format
 * @property {Record<string, Result>} items
 * @property {boolean} completed whether all was finished once, whatever has been uploaded since
 * @property {{format: number, answers: Answers}} [earlier] a record of format 1 or 2, which does
 *   not name its lesson, until that lesson has saved
 */

const FORMAT = 3;
/** How many questions each lesson had in formats 1 and 2. */
const EARLIER_QUESTIONS = 4;

/** @param {string} key */
const nameOf = (key) => key.slice(0, key.lastIndexOf("_"));

/**
 * @param {string} text
 * @param {boolean} hasStatus whether the system itself tells what was completed
 * @returns {Progress} none if `text` is not ours
 */
export function readProgress(text, hasStatus) {
  const none = { format: FORMAT, items: {}, completed: false };
  try {
    const { format, answers, ...rest } = JSON.parse(text);
    if (format === FORMAT) return { ...none, ...rest };
    if (format !== 1 && format !== 2) return none;
    const completed = Object.keys(answers).length >= EARLIER_QUESTIONS && !hasStatus;
    return { ...none, completed, earlier: { format, answers } };
  } catch {
    return none;
  }
}

/**
 * The item's answers to the questions that it asks now.
 * @param {Progress} progress
 * @param {string} item
 * @param {string[]} keys
 * @returns {Answers}
 */
export function answersIn({ items, earlier }, item, keys) {
  const { answers = {} } = items[item] ?? earlier ?? {};
  // The first release asked the same questions, but some with other numbers in their words.
  const identity = !items[item] && earlier?.format === 1 ? nameOf : String;
  const saved = new Map(Object.entries(answers).map(([key, answer]) => [identity(key), answer]));
  const answered = keys.filter((key) => saved.has(identity(key)));
  return Object.fromEntries(answered.map((key) => [key, saved.get(identity(key))]));
}

/**
 * @param {Progress} progress
 * @param {string} item
 * @param {Result} result
 * @returns {Progress}
 */
export function withResult({ earlier, ...progress }, item, result) {
  const names = Object.keys(result.answers).map(nameOf);
  const isOurs = Object.keys(earlier?.answers ?? {}).some((key) => names.includes(nameOf(key)));
  const items = { ...progress.items, [item]: result };
  return { ...progress, items, earlier: isOurs ? undefined : earlier };
}

/**
 * What the items that share the record come to. Each counts the same, as in Moodle's average.
 * @param {Progress} progress
 * @param {string[]} sharing
 */
export function total({ items }, sharing) {
  const sum = sharing.reduce((all, item) => all + (items[item]?.score ?? 0), 0);
  return {
    score: Math.round((100 * sum) / sharing.length) / 100,
    finished: sharing.every((item) => items[item]?.finished),
  };
}
