"""Gets the standard model from its hub. `build.py` runs this file, with only the hub's client."""

import json
import sys
from pathlib import Path


def standard_files(folder: Path) -> list[Path]:
    """The network and the tokenizer that `folder`/model.json pins, there or in the hub's cache."""
    import hashlib  # Not at the top, or every page would load it.

    pin = json.loads((folder / "model.json").read_bytes())
    paths = []
    for name, checksum in pin["sha256"].items():
        path = folder / "model" / Path(name).name
        if not path.is_file():
            from huggingface_hub import hf_hub_download

            path = Path(hf_hub_download(pin["repository"], name, revision=pin["revision"]))
        if hashlib.sha256(path.read_bytes()).hexdigest() != checksum:
            raise OSError(f"{path} does not have its pinned checksum. Delete it, and try again.")
        paths.append(path)
    return paths


if __name__ == "__main__":
    home = Path(sys.argv[1])
    (home / "model").mkdir(exist_ok=True)
    for source in standard_files(home):
        (home / "model" / source.name).write_bytes(source.read_bytes())
