import assert from "node:assert/strict";
import { test } from "node:test";
import { siteAddress } from "../js/embedding/site-address.js";

const top = (/** @type {string} */ text) => siteAddress(text, ["teach"], ["cloud"]);

test("any address within a site gives its top", () => {
  const ends = ["", "/", "/index.html", "/Teach.HTML#figure=cloud", "/teach", "/?utm=1 ", "/embed"];
  for (const end of [...ends, "/embed/", "/embed/cloud.html#word=wolf", "/embed/cloud"]) {
    assert.equal(top(` https://a.example/my site${end}`), "https://a.example/my%20site/", end);
    assert.equal(top(`https://a.example${end}`), "https://a.example/", end);
  }
});

test("a folder keeps its name, and what is no address gives none", () => {
  assert.equal(top("https://a.example/teach/"), "https://a.example/teach/");
  assert.equal(top("https://a.example/cloud"), "https://a.example/cloud/");
  for (const text of ["a.example", "https://", "javascript:1"]) assert.equal(top(text), undefined);
});
