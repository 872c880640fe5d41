"""One headless Chromium for all the tests, and what they read from a page."""

import atexit
import functools
import json
import math
import os
import re
import shutil
import tempfile
from pathlib import Path

from support import comes_true
from sweeping import SweepTest

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.action_chains import ActionChains
except ImportError:
    webdriver = None

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
WIDE, NARROW = 1200, 360
SHIFT = "\ue008"

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    # Whatever a page or the browser asks for, no name leads anywhere.
    "--host-resolver-rules=MAP * ~NOTFOUND",
]

# For each plot, the texts that reach beyond its edges.
CLIPPED_TEXTS = """
return [...document.querySelectorAll("svg text")].filter(text => {
    const [own, plot] = [text, text.ownerSVGElement].map(each => each.getBoundingClientRect());
    return own.left < plot.left - 1 || own.right > plot.right + 1 || own.top < plot.top - 1 ||
           own.bottom > plot.bottom + 1;
}).map(text => `${text.closest("figure").id}: ${text.textContent}`);
"""


@functools.cache
def shared_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    options.add_experimental_option("perfLoggingPrefs", {"enablePage": False})
    browser = webdriver.Chrome(service=Service(DRIVER), options=options)
    atexit.register(browser.quit)
    browser.get("about:blank")
    browser.get_log("performance")
    return browser


def number_in(text):
    return float(text.replace(",", ""))


def pairs_in(text):
    """The positions in a path or a transform."""
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.e-]+),(-?[\d.e-]+)", text)]


class Axis:
    """Turns values into positions as a reader does: by the outermost ticks and their labels."""

    def __init__(self, ticks):
        (self.start, self.least), (end, most) = ticks[0], ticks[-1]
        self.slope = (end - self.start) / (most - self.least)

    def __call__(self, value):
        return self.start + (value - self.least) * self.slope


class PageTest(SweepTest):
    """Every page that a test opens must log nothing, and ask for nothing but itself."""

    def setUp(self):
        super().setUp()
        self.require(webdriver and CHROMIUM and DRIVER, "Chromium, its driver or Selenium")
        self.browser = shared_browser()
        self.opened = set()

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.requests(), self.opened)
        super().tearDown()

    def requests(self):
        events = [json.loads(e["message"])["message"] for e in self.browser.get_log("performance")]
        sent = [event for event in events if event["method"] == "Network.requestWillBeSent"]
        urls = {event["params"]["request"]["url"] for event in sent}
        return {url for url in urls if not url.startswith(("data:", "blob:"))}

    def open(self, folder):
        """Makes the folder's report, and shows it."""
        self.assert_done(self.polydeme("report", folder))
        self.set_width(WIDE)
        self.opened.add((folder / "report.html").as_uri())
        self.browser.get((folder / "report.html").as_uri())
        self.assertNotIn("could not be drawn", self.text("header"))

    def set_width(self, width):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.execute_async_script("requestAnimationFrame(arguments[0])")

    def each(self, selector, expression):
        """The value of a JavaScript expression for each element `e` that matches."""
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})"
        return self.browser.execute_script(script, selector)

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def rows(self, table):
        return self.each(f"{table} tbody tr", "[...e.cells].map(cell => cell.textContent)")

    def numbers(self, selector, attribute):
        return [float(text) for text in self.each(selector, f"e.getAttribute('{attribute}')")]

    def places(self, selector):
        return [pairs_in(text)[0] for text in self.each(selector, "e.getAttribute('transform')")]

    def outlines(self, selector):
        return [pairs_in(text) for text in self.each(selector, "e.getAttribute('d')")]

    def boxes(self, selector):
        sides = (self.numbers(selector, name) for name in ("x", "y", "width", "height"))
        return list(zip(*sides, strict=True))

    def axis(self, plot, name):
        ticks = f"{plot} .axis.{name} .tick"
        places = [place["xy".index(name)] for place in self.places(ticks)]
        return Axis(list(zip(places, map(number_in, self.texts(ticks)), strict=True)))

    def scatter(self, plot, points):
        """Where the plot's axes put these points."""
        across, up = self.axis(plot, "x"), self.axis(plot, "y")
        return [(across(x), up(y)) for x, y in points]

    def facts(self):
        return dict(zip(self.texts(".facts dt"), self.texts(".facts dd"), strict=True))

    def assert_at(self, found, expected):
        """Two lists of positions agree, to a tenth of a pixel."""
        self.assertEqual(len(found), len(expected))
        self.assertTrue(found)
        for one, other in zip(found, expected, strict=True):
            self.assertLess(math.dist(one, other), 0.1, (one, other))

    def element(self, selector):
        return self.browser.find_element("css selector", selector)

    def press(self, within, label):
        buttons = self.browser.find_elements("css selector", f"{within} button")
        buttons[self.texts(f"{within} button").index(label)].click()

    def drag(self, plot, start, end=None, adds=False):
        """Positions are the plot's own. Without an end it is a click."""
        script = "arguments[0].scrollIntoView(); return arguments[0].getBoundingClientRect()"
        box = self.browser.execute_script(script, self.element(f"{plot} svg"))
        actions = ActionChains(self.browser, duration=0).w3c_actions
        if adds:
            ActionChains(self.browser).key_down(SHIFT).perform()
        pointer = actions.pointer_action
        pointer.move_to_location(round(box["x"] + start[0]), round(box["y"] + start[1]))
        pointer.pointer_down()
        if end:
            pointer.move_to_location(round(box["x"] + end[0]), round(box["y"] + end[1]))
        pointer.pointer_up()
        actions.perform()
        if adds:
            ActionChains(self.browser).key_up(SHIFT).perform()

    def save(self, within, label, name):
        """Presses a button, and returns the text of the file that the browser then saves."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        behaviour = {"behavior": "allow", "downloadPath": str(folder)}
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        self.press(within, label)
        saved = folder / name
        self.assertTrue(comes_true(lambda: saved.exists() and saved.stat().st_size), name)
        return saved.read_text(encoding="utf-8")

    def assert_fits(self):
        """Wide or narrow, the page does not scroll sideways, and no label is cut off."""
        for width in (WIDE, NARROW):
            self.set_width(width)
            self.assertEqual(self.each("html", "e.scrollWidth - e.clientWidth"), [0])
            self.assertLessEqual(max(self.numbers("svg", "width"), default=0), width)
            self.assertEqual(self.browser.execute_script(CLIPPED_TEXTS), [])
        self.set_width(WIDE)
