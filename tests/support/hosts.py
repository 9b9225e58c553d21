"""Static hosts on loopback, with the habits of real ones."""

import gzip
import threading
from contextlib import contextmanager, suppress
from functools import lru_cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

PROJECT = Path(__file__).resolve().parents[2]
DIST = PROJECT / "dist"

_KNOWN_EVERYWHERE = (".html", ".css", ".js")


@lru_cache(maxsize=64)
def _gzipped(content):
    return gzip.compress(content, 6)


@contextmanager
def host(folder=DIST, prefix="/", cors=False, few_types=False, compress=False, intercept=None):
    """Serve `folder` under `prefix`, and yield its address.

    `intercept(handler)` sees each request first, and returns True if it dealt with it.
    """

    class Handler(SimpleHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def __init__(self, *arguments):
            with suppress(ConnectionError):
                super().__init__(*arguments, directory=folder)

        def do_GET(self):
            if intercept and intercept(self):
                return
            path = Path(self.translate_path(self.path.removeprefix(quote(prefix)[:-1])))
            path = path / "index.html" if path.is_dir() else path
            if not self.path.startswith(quote(prefix)) or not path.is_file():
                self.send_error(404)
                return
            content = path.read_bytes()
            unknown = few_types and path.suffix not in _KNOWN_EVERYWHERE
            self.send_response(200)
            kind = "application/octet-stream" if unknown else self.guess_type(path)
            self.send_header("Content-Type", kind)
            if compress and path.suffix not in (".bin", ".whl", ".zip", ".woff2"):
                content = _gzipped(content)
                self.send_header("Content-Encoding", "gzip")
            if cors:
                self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Cache-Control", "max-age=600")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.write_body(content)

        do_POST = do_GET

        def write_body(self, content):
            self.wfile.write(content)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{quote(prefix)}"
        finally:
            server.shutdown()
