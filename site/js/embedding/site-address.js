// The top of a site, from an address as a teacher types it or copies it from any of its pages.

/**
 * @param {string} text
 * @param {string[]} pages their names, for a host that leaves out ".html"
 * @param {string[]} figures
 * @returns {string | undefined} with its last slash
 */
export function siteAddress(text, pages, figures) {
  if (!/^\s*(https?|file):\/\//i.test(text)) return undefined;
  let url;
  try {
    url = new URL(text);
  } catch {
    return undefined;
  }
  const steps = url.pathname.split("/");
  const last = steps.at(-1) ?? "";
  const names = steps.at(-2) === "embed" ? figures : pages;
  if (!last || /\.html?$/i.test(last) || names.includes(last)) steps.pop();
  if (steps.at(-1) === "embed") steps.pop();
  url.pathname = `${steps.join("/")}/`;
  url.search = url.hash = "";
  return url.href;
}
