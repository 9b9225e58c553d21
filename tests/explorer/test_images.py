"""Each row gets its own image, or the reader is told why not."""

import struct
import zlib
from base64 import b64decode

import numpy as np
import pytest

import highdims as hd
from highdims.base.work import finish
from highdims.explorer import images, saving
from highdims.readers import limits
from highdims.readers.words import SHIPPED
from support.explorer import Explorer, clusters, png, save, write, write_zip

COUNT = 12
IMAGES = [png(np.full((2, 2, 3), row)) for row in range(COUNT)]


@pytest.fixture
def explorer(tmp_path):
    return Explorer(save(tmp_path / "v.npy", clusters(COUNT, 5)))


def unzipped(explorer):
    """As the page reads them."""
    sent = explorer.dots.images
    archive, found = b64decode(sent["bytes"]), []
    entries = np.frombuffer(b64decode(sent["entries"])).astype(int).reshape(-1, 4)
    for offset, packed, size, is_deflated in entries:
        start = offset + 30 + sum(struct.unpack_from("<HH", archive, offset + 26))
        content = archive[start : start + packed]
        found.append((zlib.decompress(content, -15) if is_deflated else content) if size else None)
    return found


def zipped(folder, name, rows=range(COUNT)):
    files = {name(row): IMAGES[row] for row in reversed(rows)}
    return write_zip(folder / "images.zip", files | {"__MACOSX/._0.png": "", "notes.txt": ""})


def sprite(folder, width, height):
    (folder / "sprite.png").write_bytes(png(np.zeros((height, width, 3))))
    return folder / "sprite.png"


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        (lambda row: f"{row}.png", None),
        (lambda row: f"set/img_{row + 1}.PNG", None),
        (lambda row: f"{'abcdefghijkl'[row]}.jpg", None),
        (lambda row: f"set/{7 * row % 12}.png", lambda row: f"C:\\data\\{7 * row % 12}.png"),
        (lambda row: f"{row % 2}/pic{row // 2}.png", lambda row: f"{row % 2}/pic{row // 2}"),
    ],
)
def test_a_zip_is_matched_by_a_column_or_else_by_its_names(explorer, tmp_path, name, cell):
    if cell:
        lines = (f"{row % 3}\t{cell(row)}" for row in range(COUNT))
        explorer.set(labels=write(tmp_path / "l.tsv", "\n".join(["class\tfile", *lines])))
    assert unzipped(explorer.set(images=zipped(tmp_path, name))) == IMAGES


def test_images_that_cannot_be_matched_are_refused_and_missing_ones_counted(explorer, tmp_path):
    with pytest.raises(hd.InputError, match="two orders"):
        explorer.set(images=zipped(tmp_path, lambda row: f"{3 * row}.png"))
    some = zipped(tmp_path, lambda row: f"n{row}.png", range(2, COUNT))
    with pytest.raises(hd.InputError, match="10 images for 12 vectors"):
        explorer.set(images=some)
    assert explorer.set().dots.images is None
    labels = write(tmp_path / "l.txt", "\n".join(f"n{row}" for row in range(COUNT)))
    assert unzipped(explorer.set(labels=labels, images=some)) == [None, None, *IMAGES[2:]]
    assert "2 rows got none" in explorer.notes
    assert "file of images is set aside" in explorer.press("Remove the added labels").notes


def test_a_sprite_is_cut_as_the_projector_does_or_as_its_config_says(explorer, tmp_path):
    def cut(explorer):
        return explorer.dots.images["cell"], explorer.dots.images["across"]

    assert cut(explorer.set(images=sprite(tmp_path, 20, 20))) == ([5, 5], 4)
    with pytest.raises(hd.InputError, match="single_image_dim"):
        explorer.set(images=sprite(tmp_path, 30, 8))
    config = write(
        tmp_path / "config.pbtxt",
        'embeddings { tensor_path: "v.npy" sprite { image_path: "sprite.png" '
        "single_image_dim: 5 single_image_dim: 4 } }",
    )
    assert cut(Explorer(tmp_path / "sprite.png", config, tmp_path / "v.npy")) == ([5, 4], 6)
    with pytest.raises(hd.InputError, match="holds 6 images, but there are 12"):
        explorer.set(images=f"{sprite(tmp_path, 30, 4)}\n{config}")


def test_images_past_a_limit_are_refused_from_their_headers(explorer, tmp_path, monkeypatch):
    jpeg = b"\xff\xd8\xff\xe0\0\4JF\xff\xc0\0\x0b\x08" + struct.pack(">HH", 9000, 400)
    for content, cause in [(jpeg, "400 × 9,000 pixels"), (jpeg[:12], "damaged")]:
        (tmp_path / "sprite.jpg").write_bytes(content)
        with pytest.raises(hd.InputError, match=cause):
            explorer.set(images=tmp_path / "sprite.jpg")
    record = b"PK\x06\x06" + bytes(28) + (10**6).to_bytes(8, "little")
    (tmp_path / "many.zip").write_bytes(b"PK\x03\x04" + record)
    with pytest.raises(hd.InputError, match="1,000,000 files; the limit is 200,000"):
        explorer.set(images=tmp_path / "many.zip")
    monkeypatch.setattr(limits, "IMAGE_BYTES", 10)
    with pytest.raises(hd.InputError, match="limit for one image"):
        explorer.set(images=zipped(tmp_path, lambda row: f"{row}.png"))


def test_images_are_sent_once_and_come_back_from_a_saved_workspace(explorer, tmp_path):
    known = explorer.set(files=zipped(tmp_path, lambda row: f"{row}.png")).dots.key
    sent = explorer.set(picture="2d").message(known)["scene"]["dots"]["images"]
    assert list(sent) == ["key"]
    path = tmp_path / "workspace.npz"
    saving.write(finish(explorer.session.shown(explorer.workspace, SHIPPED)), path)
    assert unzipped(Explorer(path)) == IMAGES
    assert np.load(path)["images"].tobytes() == (tmp_path / "images.zip").read_bytes()


@pytest.mark.parametrize("axes", [None, (0, 1, 2, 3), (0, 3, 1, 2)])
def test_rows_of_pixels_are_seen_to_be_images_in_gray_or_either_order_of_colors(tmp_path, axes):
    noise = np.random.default_rng(0).normal(size=(COUNT, 12, 12, 3 if axes else 1))
    smooth = noise.cumsum(axis=1).cumsum(axis=2)
    pixels = np.rint((smooth - smooth.min()) / np.ptp(smooth) * 255)
    rows = pixels.transpose(axes or (0, 1, 2, 3)).reshape(COUNT, -1)
    sent = Explorer(save(tmp_path / "v.npy", rows / 255)).dots.images
    assert b64decode(sent["bytes"]) == pixels.astype(np.uint8).tobytes()


def test_embeddings_and_curves_are_drawn_as_images_only_when_asked(tmp_path, monkeypatch):
    vectors = clusters(COUNT, 256)
    assert not images.are_pixels(vectors.cumsum(axis=1))
    explorer = Explorer(save(tmp_path / "v.npy", vectors))
    assert explorer.dots.images is None
    assert explorer.set(marks="images").dots.images["side"] == 16
    monkeypatch.setattr(images, "MOST_PIXELS", 100)
    with pytest.raises(hd.InputError, match="up to 100 numbers"):
        Explorer(tmp_path / "v.npy").set(marks="images")
