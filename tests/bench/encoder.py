"""The sentence model in the page, beside the default pipeline of transformers.js."""

import shutil
import subprocess
from statistics import median

import numpy as np
from huggingface_hub import hf_hub_download

import highdims as hd
from bench import browser as chrome
from bench.rows import Row
from highdims.readers.passages import passages
from support.hosts import PROJECT, host
from support.texts import cosines

PEER = "@huggingface/transformers@4.3.2"
MODEL = "Xenova/all-MiniLM-L6-v2"
COUNT = 1_000

# Only where its files lie is set. It is given all texts in one call, as its documentation does.
PEER_EMBEDS = """async ([model, texts]) => {
  const {env, pipeline} = await import("./transformers.min.js");
  Object.assign(env, {allowLocalModels: true, allowRemoteModels: false, localModelPath: "/"});
  env.backends.onnx.wasm.wasmPaths = location.href;
  window.extract ??= await pipeline("feature-extraction", model);
  const began = performance.now();
  await extract(texts, {pooling: "mean", normalize: true});
  return (performance.now() - began) / 1000;
}"""

TYPE = """(root, text) => answered(root, () => {
  root.querySelector("[name=add]").value = text;
  root.querySelector("[data-send=cloud-add]").click();
})"""

# Until the picture is there, so reading the text and PCA count against us.
PASTE = """(root, lines) => new Promise((resolve) => {
  const [began, clipboardData] = [performance.now(), new DataTransfer()];
  const drawn = () => root.querySelector("[id$=description]").textContent.includes(lines.count);
  new MutationObserver(() => drawn() && resolve((performance.now() - began) / 1000))
    .observe(root, {subtree: true, childList: true, characterData: true});
  clipboardData.setData("text/plain", lines.text);
  document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
})"""


def short_texts(count, seed):
    """Different runs of 3 to 12 words from the lessons' passages."""
    random, texts = np.random.default_rng(seed), {}
    while len(texts) < count:
        words = random.choice(passages().labels).split()
        start = random.integers(len(words) - 3)
        texts[" ".join(words[start : start + random.integers(3, 13)])] = None
    return list(texts)


def unpack_peer(folder):
    home = PROJECT / ".cache/transformers"
    if not (home / "node_modules").exists():
        home.mkdir(exist_ok=True)
        command = [shutil.which("npm"), "install", "--ignore-scripts", "--prefix", home, PEER]
        subprocess.run(command, check=True, capture_output=True)
    shutil.copy(home / "node_modules/@huggingface/transformers/dist/transformers.min.js", folder)
    for path in home.glob("node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.*"):
        shutil.copy(path, folder)
    (folder / MODEL / "onnx").mkdir(parents=True)
    for name in ("config.json", "tokenizer.json", "tokenizer_config.json"):
        shutil.copy(hf_hub_download(MODEL, name), folder / MODEL)
    shutil.copy(hf_hub_download(MODEL, "onnx/model_quantized.onnx"), folder / MODEL / "onnx")
    (folder / "index.html").write_text("<!doctype html>")


def our_seconds(browser, site, warming, texts):
    """For a typed sentence, for the first on a later visit, and for all of `texts`."""
    with chrome.fresh_page(browser) as page:
        page.goto(site + "embed/cloud.html#word=new york")
        page.get_by_role("button", name="Download the model").click()
        page.wait_for_selector(".model-offer", state="detached")
        page.goto(site + "embed/cloud.html?again")
        root = page.wait_for_selector("[data-state=live]")
        first, *later = (root.evaluate(TYPE, text) for text in passages().labels[:10])
        page.goto(site + "explore.html")
        root = page.wait_for_selector("[data-state=live]")
        for lines in (warming, texts):
            given = {"text": "\n".join(lines), "count": f"{len(lines):,} vectors"}
            taken = root.evaluate(PASTE, given)
            root.query_selector("[data-set*=close]").evaluate("button => button.click()")
            page.wait_for_selector(".scene", state="detached")
        return median(later), first, taken


def all_rows(scratch, count=COUNT):
    texts = short_texts(count + count // 5, 0)
    warming, texts = texts[count:], texts[:count]
    unpack_peer(scratch)
    with chrome.launched() as browser, host() as site, host(scratch) as peer:
        typed, first, ours = our_seconds(browser, site, warming, texts)
        with chrome.fresh_page(browser) as page:
            page.goto(peer)
            _, theirs = (page.evaluate(PEER_EMBEDS, [MODEL, each]) for each in (warming, texts))
    yield Row("A typed sentence is placed in the cloud", typed, under=0.15)
    yield Row("…the first of a visit, which starts the model", first)
    yield Row(
        f"{count:,} short texts, pasted and drawn", ours, theirs, "transformers.js", ratio=1.5
    )

    words = hd.words(384)
    some = slice(0, None, len(words) // count // 10 or 1)
    together = hd.encode(words.labels[some]).vectors
    least = cosines(together, words.vectors[some]).min()
    yield Row(
        f"Least cosine with full precision, {len(together):,} words", 100 * least, unit="%", over=95
    )
    # Capitals make it another text, which is not remembered, of the same tokens.
    alone = [hd.encode(word.upper()).vectors[0] for word in words.labels[some][:count]]
    least = cosines(together[:count], alone).min()
    yield Row("Least cosine with itself in another batch", 100 * least, unit="%", over=99)
