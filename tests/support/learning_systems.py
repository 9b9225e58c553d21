"""Learning systems on loopback: Open edX's own SCORM block, and a stand-in for Moodle."""

import io
import json
import mimetypes
import zipfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from support import hosts

STATUS, SCORE, DATA = "cmi.core.lesson_status", "cmi.core.score.raw", "cmi.suspend_data"


class System:
    """While `fault` is "error" or "offline", it stores nothing that is posted to it."""

    fault = ""

    @contextmanager
    def running(self):
        with hosts.host(intercept=self._respond) as self.address:
            yield self

    def _respond(self, handler):
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        if body and self.fault == "offline":
            handler.close_connection = True
        elif body and self.fault:
            handler.send_error(503)
        else:
            content = self.answer(handler.path[1:], body)
            handler.send_response(200)
            kind = mimetypes.guess_type(handler.path)[0] or "application/json"
            handler.send_header("Content-Type", kind)
            handler.send_header("Content-Length", str(len(content)))
            handler.end_headers()
            handler.write_body(content)
        return True


class Moodle(System):
    """A record for each lesson. A package whose lessons are all completed opens for review."""

    def __init__(self, package, lessons):
        self._files = zipfile.ZipFile(io.BytesIO(package))
        self.records = {lesson: {} for lesson in lessons}

    def result(self, lesson):
        return self.records[lesson].get(STATUS), self.records[lesson].get(SCORE)

    def answer(self, path, body):
        if path.startswith("commit/"):
            self.records[path.removeprefix("commit/")] |= json.loads(body)
            return b"true"
        if path not in ("player.html", "preview.html"):
            return self._files.read(path)
        completed = all(record.get(STATUS) == "completed" for record in self.records.values())
        mode = "browse" if path == "preview.html" else "review" if completed else "normal"
        page = Path(__file__).with_name("moodle_player.html").read_text()
        page = page.replace("MODE", json.dumps(mode)).replace("STORED", json.dumps(self.records))
        return page.encode()


class OpenEdx(System):
    """The block, with the little that it needs of the platform around it."""

    def __init__(self, package, folder):
        import django
        from django.conf import settings
        from django.core.files.storage import FileSystemStorage

        if not settings.configured:
            templates = [{"BACKEND": "django.template.backends.django.DjangoTemplates"}]
            settings.configure(TEMPLATES=templates)
            django.setup()
        from openedxscorm import ScormXBlock
        from xblock.field_data import DictFieldData
        from xblock.fields import ScopeIds

        self.grades = []
        services = {
            "settings": SimpleNamespace(
                get_settings_bucket=lambda _: {"STORAGE_FUNC": lambda _: FileSystemStorage(folder)}
            ),
            "user": SimpleNamespace(
                get_current_user=lambda: SimpleNamespace(opt_attrs={"edx-platform.user_id": 7})
            ),
        }
        platform = SimpleNamespace(
            service=lambda _, name: services.get(name),
            handler_url=lambda _, name: f"/{name}",
            publish=lambda _, kind, event: kind == "grade" and self.grades.append(event["value"]),
        )
        self.block = ScormXBlock(platform, DictFieldData({}), ScopeIds(7, "scorm", "one", "one"))
        self.block.location = SimpleNamespace(block_id="one")
        upload = io.BytesIO(package)
        upload.name = "course.zip"
        form = dict.fromkeys(["has_score", "enable_navigation_menu", "weight"], "1")
        form |= dict.fromkeys(["popup_on_launch", "enable_fullscreen_button"], "0")
        form |= {"display_name": "Course", "width": "", "navigation_menu_width": "200"}
        form |= {"height": "700", "file": SimpleNamespace(file=upload)}
        assert not self.block.studio_submit(SimpleNamespace(params=form), "").json["errors"]

    def result(self):
        return self.block.lesson_status, self.block.lesson_score

    def answer(self, path, body):
        from webob import Request

        if path != "unit.html":
            name, _, rest = path.partition("/")
            request = Request.blank("/", method="POST" if body else "GET", body=body)
            return getattr(self.block, name)(request, rest).body
        view = self.block.student_view()
        jquery = (hosts.PROJECT / "site/node_modules/jquery/dist/jquery.min.js").read_text()
        # As on the platform, the block's script starts after its frame has begun to load.
        return f"""<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
            <script>{jquery}</script>{view.head_html()}<body>{view.body_html()}{view.foot_html()}
            <script>addEventListener("load", () => ScormXBlock(
              {{ handlerUrl: (_, name) => "/" + name }}, document.body,
              {json.dumps(view.json_init_args)}))</script>""".encode()
