"""The main flows in Firefox and WebKit, through WebDriver: `python3 build.py flows`.

This file's name keeps it out of the usual run. docs/embedding.md says what must be installed.
"""

import shutil
from base64 import b64decode

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    NoSuchElementException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from highdims.registry import view_of
from support import hosts
from support.explorer import Explorer, clusters, write_table
from support.frames import course, iframe
from support.pages import PATIENCE_MS

PETS = ",Cats,Dogs,Fish\nTown,5,9,2\nFarm,1,8,7\nCoast,4,4,9"
SAID = (
    "return [...document.querySelectorAll('[role=status], .status, .alert')].map(p => p.innerText)"
)
CATCH_DOWNLOAD = """URL.createObjectURL = (blob) => {
  const reader = new FileReader();
  reader.onload = () => window.caught = reader.result;
  reader.readAsDataURL(blob);
}; HTMLAnchorElement.prototype.click = () => {}"""


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not on the PATH."
    return path


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)

    def until(self, holds, what=""):
        passing = (NoSuchElementException, StaleElementReferenceException)
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.1, passing)
        try:
            return wait.until(lambda _: holds())
        except TimeoutException:
            pytest.fail(f"Waited for {what}; the figure says {self.driver.execute_script(SAID)}")

    def find(self, selector):
        element = self.until(lambda: self.driver.find_element("css selector", selector), selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def holds(self, selector, text, of="textContent"):
        self.until(lambda: text in self.find(selector).get_property(of), f"{selector}: {text}")

    def press(self, label):
        self.until(lambda: self.driver.find_element("xpath", f"//button[.='{label}']")).send_keys(
            " "
        )

    def shows(self, readouts):
        assert readouts
        for readout in readouts:
            self.holds(f"output[name={readout.name}]", readout.value)

    def shows_native(self, name, **texts):
        self.shows(view_of(name, texts).readouts)
        self.find("[data-state=live]")

    def enter_frame(self):
        self.driver.switch_to.frame(self.find("iframe"))


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request):
    with request.param() as driver:
        driver.set_window_size(1280, 1000)
        yield Tab(driver)


@pytest.fixture(scope="module")
def site():
    with hosts.host(prefix="/some course/", cors=True, few_types=True) as address:
        yield address


def test_the_cloud_is_dragged_and_takes_a_group_and_a_word(tab, site):
    tab.open(site + "embed/cloud.html")
    tab.shows_native("cloud")
    ActionChains(tab.driver).drag_and_drop_by_offset(tab.find("canvas"), 150, 0).perform()
    tab.holds("[name=turn]", "85", of="value")
    tab.find("[value=music]").click()
    tab.find("[name=add]").send_keys("????", Keys.ENTER)
    tab.holds(".alert", "????")
    tab.holds("[name=add]", "????", of="value")
    tab.find("[name=add]").send_keys(Keys.BACKSPACE * 4, "volcano", Keys.ENTER)
    tab.shows_native("cloud", turn="85", groups="animals,food,sports,music", added="volcano")


def test_the_model_is_downloaded_once_and_places_a_phrase(tab, site):
    tab.open(site + "embed/cloud.html#word=tort")
    tab.press("Download the model (21 MB)")
    tab.holds("[name=vocabulary-neighbors]", "tortoise")
    tab.open(site + "embed/cloud.html#word=new york")
    tab.holds("[name=vocabulary-neighbors]", "borough")


def test_distances_are_live_in_the_dark_theme_and_shared(tab, site):
    tab.open(site + "embed/distances.html#dimensions=37&theme=dark")
    tab.press("New points")
    tab.shows_native("distances", dimensions="37", seed="1")
    assert "21, 23, 27" in tab.find("html").value_of_css_property("background-color")
    tab.press("Share")
    tab.holds(".link textarea", "#dimensions=37&seed=1&theme=dark", of="value")
    tab.find(".frame button").click()
    tab.holds(".frame [role=status]", "Copied")


def test_long_work_is_cancelled(tab, site):
    tab.open(site + "embed/piling.html#data=sparse&columns=210400")
    tab.press("Find the axes too (slow)")
    tab.find(".cancel:not([hidden])").click()
    tab.shows_native("piling", data="sparse", columns="210400")


def test_a_pasted_table_survives_a_reload(tab, site):
    tab.open(site + "embed/biplot.html")
    tab.find(".more summary").click()
    # WebKit's driver types no line ends.
    tab.driver.execute_script("arguments[0].value = arguments[1]", tab.find("textarea"), PETS)
    tab.press("Map it")
    tab.shows_native("biplot", paste=PETS)
    tab.driver.refresh()
    tab.shows_native("biplot", paste=PETS)


def test_the_explorer_opens_a_crowd_from_a_csv_file(tab, site, tmp_path):
    path = write_table(tmp_path / "trees.csv", clusters(1500, 6))
    tab.open(site + "explore.html")
    tab.find("input[name=files]").send_keys(str(path))
    tab.shows(Explorer(path).finish().view.readouts)
    tab.find("input[name=find]").send_keys("w14\n")
    tab.find("output[name=screen-neighbors] button")


def test_the_teaching_pages_preview_plays(tab, site):
    tab.open(site + "teach.html#figure=iteration")
    tab.enter_frame()
    tab.find("[data-open]")
    tab.press("Play")
    tab.holds("[name=step]", "3", of="value")
    tab.press("Pause")
    tab.driver.switch_to.default_content()
    tab.holds(".link textarea", "iteration.html#step=", of="value")


@pytest.mark.parametrize("attributes", ["", 'sandbox="allow-scripts"'], ids=["plain", "sandboxed"])
def test_python_runs_in_a_small_frame_of_another_site(tab, site, tmp_path, attributes):
    frame = iframe(site + "embed/distances.html#dimensions=37", 360, 420, attributes)
    with course(tmp_path, frame) as address:
        tab.open(address)
    tab.enter_frame()
    tab.shows_native("distances", dimensions="37")
    assert tab.driver.execute_script("return document.body.scrollHeight <= innerHeight")


def test_a_code_cell_runs(tab, site):
    tab.open(site + "distance.html")
    tab.find("[data-cell] summary").click()
    tab.find("[data-run=idle] [name=run]").click()
    tab.find("[data-run=finished]")


def test_opened_as_a_file_it_shows_prepared_states_and_says_what_is_missing(tab):
    tab.open(hosts.DIST.as_uri() + "/embed/distances.html#dimensions=100")
    tab.shows(view_of("distances", {"dimensions": "100"}).readouts)
    tab.holds(".alert", "opened as a file")


def test_a_figure_saved_as_one_file_computes_from_the_disk(tab, site, tmp_path):
    tab.open(site + "embed/distances.html#dimensions=37")
    tab.shows_native("distances", dimensions="37")
    tab.driver.execute_script(CATCH_DOWNLOAD)
    tab.press("Share")
    tab.press("Save as one file")
    url = tab.until(lambda: tab.driver.execute_script("return window.caught"), "the file")
    (path := tmp_path / "distances.html").write_bytes(b64decode(url.partition(",")[2]))
    tab.open(path.as_uri())
    tab.shows_native("distances", dimensions="37")
    tab.find(".main-svg")
