"""The questions on the site, and in packages that scorm-again plays as a learning system would."""

import io
import json
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from highdims import words
from highdims.publish.course import read_course
from highdims.publish.output import write
from highdims.publish.site import build_site
from support import hosts
from support.courses import odd_course, package
from support.pages import expect_native_readouts, figure, output, settled
from support.questions import FIRST_ANSWERS, commit, expect_first_answers

SYSTEM = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.min.js"></script>
<script>
window.errors = [];
function launch(cmi, how, address = "distance.html") {
  window.API = new Scorm12API({ logLevel: 5 });
  API.loadFromJSON({ cmi });
  const set = API.LMSSetValue.bind(API);
  API.LMSSetValue = (name, value) => {
    const result = set(name, value);
    if (result !== "true") errors.push(name);
    return result;
  };
  if (how === "window") return void open(address);
  const frame = Object.assign(document.createElement("iframe"), { src: address });
  document.body.replaceChildren(Object.assign(frame, { width: 1100, height: 800 }));
}
</script><body>"""


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    folder = tmp_path_factory.mktemp("system")
    zipfile.ZipFile(io.BytesIO(package())).extractall(folder)
    shutil.copy(hosts.PROJECT / "site/node_modules/scorm-again/dist/scorm12.min.js", folder)
    (folder / "index.html").write_text(SYSTEM)
    with hosts.host(folder, few_types=True) as address:
        yield address


def launch(page, cmi=None, address="distance.html"):
    # Questions are scored with no Python, so none is started.
    page.add_init_script("Worker = class { postMessage() {} }")
    page.evaluate("([cmi, address]) => launch(cmi, 'frame', address)", [cmi or {}, address])
    lesson = page.frame_locator("iframe")
    expect(lesson.locator(".terms")).not_to_be_empty()
    return lesson


def record(page):
    assert not page.evaluate("errors")
    return page.evaluate("API.renderCMIToJSONObject().cmi")


def result(page):
    core = record(page)["core"]
    return core["lesson_status"], core["score"]["raw"]


def test_by_keyboard_a_prediction_is_locked_shown_in_the_figure_and_explained(phone, site):
    page = phone
    page.goto(site + "distance.html")
    question = page.locator(".question").first
    question.get_by_role("button", name="Commit").press("Enter")
    expect(question.get_by_role("status")).to_have_text("Choose a prediction first.")
    question.get_by_role("radio").first.press("Space")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(question.get_by_role("radio").last).to_be_disabled()
    expect(question.locator(".right")).to_be_hidden()
    page.keyboard.press("Enter")
    root = page.locator('[data-figure="distances"]')
    expect(root.locator(".chart").first).to_be_in_viewport(ratio=0.9)
    expect_native_readouts(root, "distances", dimensions=200)
    page.keyboard.press("Enter")
    expect(question.get_by_role("button", name="Check")).to_be_focused()
    expect(question.get_by_role("status")).to_have_text("Not what you predicted.")
    expect(question.locator(".right")).to_be_in_viewport()
    expect(question.locator("details")).to_contain_text(output(root, "spread").inner_text())


def test_without_javascript_each_answer_can_be_unfolded(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(site + "distance.html")
    question = page.locator(".question").first
    expect(question.locator(".commit")).to_be_hidden()
    question.locator("summary").click()
    expect(question.get_by_text("Answer: About half of that")).to_be_visible()


def test_a_learning_system_gets_score_and_completion_and_the_student_resumes(page, system):
    page.goto(system)
    lesson = launch(page)
    count = lesson.locator(".question").count()
    assert result(page) == ("incomplete", "")
    commit(lesson, 0)
    commit(lesson, 1, right=False)
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("API.isTerminated()")
    saved = record(page)
    assert result(page) == ("incomplete", str(round(100 / count)))
    assert saved["core"]["exit"] == "suspend"
    assert [each["result"] for each in saved["interactions"].values()] == ["correct", "wrong"]

    lesson = launch(page, {"suspend_data": saved["suspend_data"]})
    expect(lesson.locator(".verdict").nth(1)).to_have_text("Not what you predicted.")
    for index in range(2, count):
        commit(lesson, index)
    finished = ("completed", str(round(100 * (count - 1) / count)))
    assert result(page) == finished

    # As after a new upload in which the first two questions changed.
    data = json.loads(record(page)["suspend_data"])
    item = data["items"]["distance"]
    answers = enumerate(item["answers"].items())
    item["answers"] = {key + "0" * (index < 2): choice for index, (key, choice) in answers}
    core = {"lesson_status": "completed", "score": {"raw": finished[1]}}
    lesson = launch(page, {"suspend_data": json.dumps(data), "core": core})
    expect(lesson.locator("[data-result]")).to_have_count(count - 2)
    commit(lesson, 0, right=False)
    assert result(page) == finished
    commit(lesson, 1)
    assert result(page) == finished
    assert len(json.loads(record(page)["suspend_data"])["items"]["distance"]["answers"]) == count


def test_a_record_of_the_first_release_opens_whole(page, system):
    page.goto(system)
    data = json.dumps({"format": 1, "answers": FIRST_ANSWERS})
    expect_first_answers(launch(page, {"suspend_data": data}))


def test_review_changes_nothing_and_a_failed_save_is_told(page, system):
    page.goto(system)
    lesson = launch(page, {"suspend_data": "not ours", "core": {"lesson_mode": "review"}})
    commit(lesson, 0)
    assert (record(page)["suspend_data"], result(page)[1]) == ("not ours", "")
    lesson = launch(page)
    page.evaluate("() => { API.LMSCommit = () => 'false' }")
    commit(lesson, 0)
    expect(lesson.locator(".unsaved")).to_contain_text("did not save")


def test_the_system_is_found_in_the_window_that_opened_the_lesson(page, system):
    page.goto(system)
    with page.expect_popup() as opened:
        page.evaluate("launch({}, 'window')")
    expect(opened.value.locator(".terms")).to_contain_text("your score")
    commit(opened.value, 0)
    assert int(result(page)[1]) > 0


def test_under_a_parent_of_another_origin_the_questions_work_and_say_so(page, system):
    page.goto(system.replace("127.0.0.1", "localhost"))
    lesson = launch(page, address=system + "distance.html")
    expect(lesson.locator(".terms")).to_contain_text("not recorded")
    commit(lesson, 0)
    expect(lesson.locator(".verdict").first).to_contain_text("locked in")


def test_a_package_has_the_whole_vocabulary_and_its_cells_and_computes(page, system):
    page.goto(system + "projection.html#dimensions=384&added=" + (last := words().labels[-1]))
    expect(page.locator(".terms")).to_contain_text("not recorded")
    expect(page.locator("[data-cell]")).not_to_have_count(0)
    expect_native_readouts(figure(page, "cloud"), "cloud", dimensions=384, added=last)
    for root in page.locator("[data-figure]").all():
        settled(figure(page, root.get_attribute("data-figure")))


def test_the_browser_computes_on_a_courses_own_vectors(page, tmp_path):
    course = read_course(odd_course(tmp_path))
    write(build_site(course=course), tmp_path / "site")
    with hosts.host(tmp_path / "site") as address:
        page.goto(address + "projection.html#added=spare&word=東京&metric=euclidean")
        texts = {"added": "spare", "word": "東京", "metric": "euclidean"}
        expect_native_readouts(figure(page, "cloud"), "cloud", course.words.vocabulary(), **texts)
