"""Chromium at a phone's size or a desktop's, and a web server for the pages that it is to show."""

import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from people import PATIENCE

PHONE = {"width": 360, "height": 640, "pixelRatio": 2}
DESKTOP = {"width": 1280, "height": 800, "pixelRatio": 1, "mobile": False, "touch": False}
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # No name leads anywhere but to loopback.
    "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
# What comes of looking at a page while it changes.
PASSING = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)


def installed(program):
    path = shutil.which(program)
    assert path, f"{program} is not on the PATH; run contrib/install-deps"
    return path


class Site:
    """Serves folders on loopback as if they were one. The first that has a file gives it."""

    def __init__(self, *folders):
        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                for folder in folders:
                    self.directory = str(folder)
                    if os.path.exists(file := super().translate_path(path)):
                        break
                return file

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class Browser:
    """Has a new, empty profile. Elements are named by CSS selectors."""

    def __init__(self, size=PHONE, language="en-US"):
        self.size = size
        options = webdriver.ChromeOptions()
        options.binary_location = installed("chromium")
        # Chromium refuses to run as root with its sandbox.
        for flag in (*FLAGS, "--no-sandbox") if os.geteuid() == 0 else FLAGS:
            options.add_argument(flag)
        options.add_argument(f"--accept-lang={language}")
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": size})
        # The private servers' certificates come from a throw-away authority.
        options.accept_insecure_certs = True
        options.ignore_local_proxy_environment_variables()
        self.driver = webdriver.Chrome(service=Service(installed("chromedriver")), options=options)
        self.driver.set_script_timeout(PATIENCE)

    def wait_for(self, found, what):
        """Returns the first true result of found()."""
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, PASSING)
        return wait.until(lambda _: found(), f"waited in vain for {what}")

    def find(self, selector):
        """The last such element that is shown, once there is one."""

        def shown():
            elements = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((item for item in reversed(elements) if item.is_displayed()), None)

        return self.wait_for(shown, selector)

    def tap(self, selector):
        self.wait_for(lambda: self.find(selector).click() is None, f"a tap on {selector}")

    def press(self, selector):
        """Activates a button even if it is scrolled away, or in a menu that is closed."""

        def attempt():
            button = self.driver.find_element(By.CSS_SELECTOR, selector)
            return self.driver.execute_script("arguments[0].click(); return true", button)

        self.wait_for(attempt, selector)

    def screenshot(self, path):
        self.driver.save_screenshot(str(path))

    def close(self):
        self.driver.quit()
