"""The main job in Firefox, and in WebKit, the engine of Safari. Playwright cannot drive these."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from sklearn.metrics import roc_auc_score

from tests.support import made_up_cases, made_up_csv

ROWS = 30_000

# Selenium's own driver for WebKit causes it.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@contextmanager
def firefox(need):
    options = webdriver.FirefoxOptions()
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    options.binary_location = need(found, "no Firefox on PATH")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("dom.disable_beforeunload", True)
    service = webdriver.FirefoxService(need(shutil.which("geckodriver"), "no geckodriver on PATH"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(need):
    path = need(shutil.which("WebKitWebDriver"), "no WebKitWebDriver on PATH")
    command = [need(shutil.which("Xvfb"), "no Xvfb on PATH"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = ":" + screen.stdout.readline().strip()
            variables = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(path, env=variables)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Visitor:
    """Selenium does not wait by itself, so every step here does."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, message=""):
        wait = WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), message)

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector), selector)

    def in_view(self, selector):
        element = self.find(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def click(self, selector):
        self.in_view(selector).click()

    def sees(self, selector, text):
        self.until(lambda: text in self.find(selector).get_property("textContent"), text)

    def press(self, selector):
        """By keyboard, as a pointer may miss while a frame changes its height."""
        self.find(selector).send_keys(Keys.ENTER)

    def shortcut(self, selector, letters):
        self.find(selector).send_keys(Keys.CONTROL + letters + Keys.NULL)

    def pastes(self, selector, text):
        self.shortcut(selector, "av")
        self.until(lambda: self.find(selector).get_property("value") == text, text)


@pytest.fixture(params=[firefox, webkit])
def visitor(request, need, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param(need) as driver:
        driver.set_window_size(1280, 900)
        yield Visitor(driver)


def test_the_main_job(visitor, site, wordpress, tmp_path):
    driver, file = visitor.driver, tmp_path / "study.csv"
    driver.get(f"{site}/en/roc-auc/")
    for box, column in {"#scores": "0,4\n0,4\n0,9\n0,1", "#labels": "1\n0\n1\n0"}.items():
        visitor.find("#labels").send_keys(column.replace("\n", Keys.ENTER))
        visitor.shortcut("#labels", "ax")
        visitor.pastes(box, column)
    visitor.click("#calculate")
    visitor.sees("#auc-value", "0.875")
    link = visitor.find("#permalink").get_property("value")

    assert visitor.find("#chart-roc .series-0").value_of_css_property("stroke") != "none"
    plot = visitor.in_view("#chart-distributions svg")
    ActionChains(driver, duration=0).move_to_element_with_offset(plot, -30, 0).perform()
    visitor.sees("#matrix h3", "0.4")
    visitor.click("#auc .copy")
    visitor.pastes("#threshold", "0.875")

    file.write_text(made_up_csv(ROWS))
    auc = f"{roc_auc_score(*made_up_cases(ROWS)):.3f}"
    visitor.find("#table-file").send_keys(str(file))
    visitor.click("#use-columns")
    visitor.sees("#auc-value", auc)
    visitor.click(".languages a[lang=de]")
    visitor.sees("#reading", "30.000 Fälle")
    driver.back()
    visitor.sees("#reading", "30,000 cases")
    visitor.click("#reverse-direction")
    visitor.sees("#auc-value", f"{1 - float(auc):.3f}")

    driver.get(wordpress(link))
    frame = visitor.find("iframe[sandbox]")
    visitor.until(lambda: not frame.get_dom_attribute("style"), "WordPress hides the frame")
    driver.execute_script("arguments[0].scrollIntoView()", frame)
    driver.switch_to.frame(frame)
    visitor.find("h1").click()  # WebKit gives such a frame no focus before that
    visitor.press("#reverse-direction")
    visitor.sees("#auc-value", "0.125")
    visitor.press("#auc .copy")
    visitor.press("#embed-inputs > summary")
    visitor.pastes("#threshold", "0.125")
    visitor.find("#table-file").send_keys(str(file))
    visitor.press("#use-columns")
    visitor.sees("#auc-value", auc)
    visitor.press("#swap-classes")
    visitor.sees("#auc-value", f"{1 - float(auc):.3f}")
