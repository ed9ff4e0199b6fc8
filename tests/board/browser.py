"""Chromium at a phone's size, driven as a person would: by the words on the screen."""

import math
import os
import shutil
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from tests.board.phone import until

PHONE = {"width": 390, "height": 844, "pixelRatio": 1}
DOUBLE_TAP_SECONDS = 0.5
_QUIET = (
    "--headless=new",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-dev-shm-usage",
    "--disable-gpu",
)

# The first of `selector` whose own first line, or label, is `words`; inside the open form if there
# is one, and inside the row or field that starts with `within`.
_FIND = """
const [selector, words, within] = arguments;
const says = (node, text) => [node.innerText.split("\\n")[0], node.ariaLabel]
  .some((said) => said?.trim().toLowerCase() === text.toLowerCase());
const find = (root, what, text) =>
  [...root.querySelectorAll(what)].find((node) => !node.disabled && says(node, text));
let root = document.querySelector("dialog") ?? document;
if (within) root = find(root, ".row, .field", within);
const found = root && find(root, selector, words);
found?.scrollIntoView({ block: "center" });
return found;
"""
# The page's long timers, its time-outs and toasts, run only when a test says that their time has
# passed. So no test depends on how fast the machine is.
_HOLD_LONG_TIMERS = """
const [start, stop, held] = [setTimeout, clearTimeout, new Map()];
window.setTimeout = (work, ms) => {
  const id = start(ms > 2000 ? () => {} : work, ms);
  if (ms > 2000) held.set(id, { work, ms });
  return id;
};
window.clearTimeout = (id) => held.delete(id) || stop(id);
window.elapse = (most) => {
  for (const [id, { work, ms }] of [...held]) if (ms <= most && held.delete(id)) work();
};
"""
_MIDDLE = """
const { x, y, width, height } = arguments[0].getBoundingClientRect();
return [x + width / 2, y + height / 2];
"""


def start_chromium():
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and driver):
        pytest.skip("chromium and chromedriver are not both on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*_QUIET, *(["--no-sandbox"] if as_root else [])):
        options.add_argument(flag)
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": PHONE})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    chromium = webdriver.Chrome(options, webdriver.ChromeService(executable_path=driver))
    hold_long_timers(chromium)
    return chromium


def hold_long_timers(chromium):
    """This holds for the current window only."""
    script = {"source": f"{{{_HOLD_LONG_TIMERS}}}"}
    chromium.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", script)


class Browser:
    def __init__(self, driver, run_jobs):
        """`run_jobs` lets the table do what it has been sent."""
        self.driver = driver
        self.taps = 0
        self._run_jobs = run_jobs
        self._touches = []

    def wait(self, condition):
        def attempt():
            self._run_jobs()
            try:
                return condition()
            except (StaleElementReferenceException, ElementClickInterceptedException):
                return None  # The page was redrawn under the finger.

        return until(attempt, pause=0.05)

    def open(self, link):
        self.driver.get("about:blank")
        self.driver.get(link)

    @contextmanager
    def asleep(self):
        self.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
        yield
        self.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
        # Freezing also hides the tab, which would slow every later test.
        self.driver.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})

    def elapse(self, seconds):
        """Run the held timers that would be due within so many seconds."""
        self.driver.execute_script("elapse(arguments[0])", 1000 * seconds)

    def text(self):
        """In lower case, with each run of white space as one space."""
        return " ".join(
            self.driver.execute_script("return document.body.innerText").lower().split()
        )

    def sees(self, *phrases):
        try:
            self.wait(lambda: all(phrase.lower() in self.text() for phrase in phrases))
        except AssertionError:
            pytest.fail(f"{phrases} never appeared in: {self.text()}")
        overflow = "return document.documentElement.scrollWidth - screen.width"
        assert self.driver.execute_script(overflow) <= 0, "the page is wider than the phone"

    def stops_seeing(self, phrase):
        self.wait(lambda: phrase.lower() not in self.text())

    def tap(self, *labels, within=None):
        for label in labels:
            self.wait(lambda label=label: self._click(label, within))
            self.taps += 1

    def double_tap(self, label, within=None, *, between):
        """Two touches at one place, stamped 180 ms apart. The second waits for `between`."""
        found = self.wait(lambda: self._find("button", label, within))
        x, y = self.driver.execute_script(_MIDDLE, found)
        time.sleep(DOUBLE_TAP_SECONDS)
        now = time.time()
        self._touch(x, y, now)
        self.wait(between)
        self._touch(x, y, now + 0.18)
        self._touches.append((time.monotonic() + 0.18, (x, y)))

    def submit(self, label):
        self.tap(label)
        self.wait(lambda: not self.driver.find_elements("css selector", "dialog"))

    def fill(self, label, value):
        field = self.wait(lambda: self._find(".field", label))
        control = field.find_element("css selector", "input, textarea, select")
        if control.tag_name == "select":
            Select(control).select_by_value(value)
        else:
            control.send_keys(Keys.CONTROL, "a", Keys.NULL, str(value))

    def upload(self, label, path):
        key = self.wait(lambda: self._find("label.button", label))
        key.find_element("css selector", "input").send_keys(str(path))

    def script_errors(self):
        """A refused request is logged too, but is no fault of the page."""
        return [line for line in self.driver.get_log("browser") if line["source"] != "network"]

    def _click(self, label, within):
        found = self._find("button, a, label", label, within)
        if not found:
            return None
        place = self.driver.execute_script(_MIDDLE, found)
        recent = (
            before for at, before in self._touches if time.monotonic() - at < DOUBLE_TAP_SECONDS
        )
        if any(math.dist(place, before) < 40 for before in recent):
            return None  # So soon and so near, it would be half of a double tap.
        found.click()
        self._touches.append((time.monotonic(), place))
        return found

    def _touch(self, x, y, at):
        for phase in ("mousePressed", "mouseReleased"):
            touch = {"x": x, "y": y, "timestamp": at, "button": "left", "clickCount": 1}
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": phase, **touch})

    def _find(self, selector, words, within=None):
        return self.driver.execute_script(_FIND, selector, words, within)
