"""WebKit and Firefox, as Debian builds them. Clicks and keys go through the browser's own input."""

import os
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from marionette_driver import errors
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions

from tests.browser.table import DOUBLE_TAP
from tests.devices import eventually

ENTER, TAB = "\ue007", "\ue004"
# The page may be on its way, or being redrawn.
NOT_YET = (
    errors.NoSuchElementException,
    errors.StaleElementException,
    errors.ElementNotInteractableException,
    errors.ElementClickInterceptedException,
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
)


class Window:
    """What Selenium and Marionette have in common."""

    def __init__(self, driver, go):
        self.driver, self.go = driver, go

    def until(self, selector, words, use):
        def attempt():
            with suppress(*NOT_YET):
                for each in self.driver.find_elements("css selector", selector):
                    if each.is_displayed() and words in " ".join(each.text.split()):
                        return [use(each)]
            return None

        return eventually(attempt)[0]

    def sees(self, selector, words=""):
        return self.until(selector, words, lambda each: each)

    def click(self, selector, words=""):
        def centred(each):
            # A person would scroll it clear of the bars at the screen's foot.
            self.script("arguments[0].scrollIntoView({block: 'center'})", each)
            each.click()

        self.until(selector, words, centred)
        time.sleep(DOUBLE_TAP / 1000)

    def type(self, selector, keys):
        """Click the field, then press keys: sending them to the field would move its caret."""
        self.click(selector)
        self.press(keys)

    def value(self, selector):
        return self.until(selector, "", lambda each: each.get_property("value"))


class WebKitWindow(Window):
    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def press(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()


class FirefoxWindow(Window):
    def script(self, source, *arguments):
        return self.driver.execute_script(source, script_args=arguments)

    def press(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def at_home(folder):
    """An environment that keeps the browser's files in the folder, and knows no proxy."""
    folder.mkdir()
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}


@contextmanager
def webkit(folder, width, height):
    with ExitStack() as stack:
        xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
        display = stack.enter_context(running(*xvfb, stdout=subprocess.PIPE, text=True))
        env = at_home(folder) | {"DISPLAY": f":{display.stdout.readline().strip()}"}
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver", env=env)
        driver = stack.enter_context(webdriver.WebKitGTK(options=options, service=service))
        driver.set_window_size(width, height)
        yield WebKitWindow(driver, driver.get)


@contextmanager
def firefox(folder, width, height):
    env = at_home(folder)
    # It takes a free port, and writes its number down.
    (folder / "user.js").write_text('user_pref("marionette.port", 0);')
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder]
    with running(*command, env=env, stdout=subprocess.DEVNULL):
        noted = folder / "MarionetteActivePort"
        driver = Marionette(port=int(eventually(lambda: noted.exists() and noted.read_text())))
        driver.start_session()
        driver.set_window_rect(width=width, height=height)
        try:
            yield FirefoxWindow(driver, driver.navigate)
        finally:
            driver.delete_session()
