"""Saving a figure as one file."""

from playwright.sync_api import expect

SAVE = "Save as one file"


def shared(root):
    root.get_by_role("button", name="Share", exact=True).click()
    return root.get_by_role("dialog")


def save(dialog, folder):
    with dialog.page.expect_download() as download:
        dialog.get_by_role("button", name=SAVE).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    assert path.stat().st_size <= 14_000_000
    expect(dialog).to_contain_text(f"Made {path.name}")
    return path
