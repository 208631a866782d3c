"""The web board's page in a browser, as a person sees and taps it."""

from selenium.webdriver.common.by import By

from browser import Browser
from daemon import ROOT

AXE = ROOT / "build/node/node_modules/axe-core/axe.min.js"
RUN_AXE = """const done = arguments[0];
    axe.run().then(({violations}) => done(violations.map(({id, impact, nodes}) =>
        [impact, id, nodes.map(({target, failureSummary}) => target + failureSummary)])));"""


class WebPage(Browser):
    def open(self, link):
        self.driver.get(link)
        return self

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def text(self, selector="main"):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def await_text(self, part, selector="main"):
        self.wait_for(lambda: part in self.text(selector), f"“{part}” in {selector}")

    def numbers(self, selector, container=".table"):
        """The numbers of the cells that fit a selector."""
        script = "return [...document.querySelectorAll(arguments[0])].map(c => +c.dataset.cell)"
        return self.run(script, f"{container} .cell{selector}")

    def boards(self, kind):
        """The numbers of the small boards that have a class."""
        script = """return [...document.querySelectorAll('.table .small')].flatMap(
            (board, at) => board.classList.contains(arguments[0]) ? [at] : [])"""
        return self.run(script, kind)

    def cell(self, number):
        return self.driver.find_element(By.CSS_SELECTOR, f'.table [data-cell="{number}"]')

    @property
    def is_over(self):
        return self.run("return !!document.querySelector('.game[data-status=over]')")

    def await_marks(self, count):
        self.wait_for(lambda: len(self.numbers("[data-mark]")) == count, f"{count} marks")

    def await_turn(self):
        """The cells that can be tapped; none once the game is over."""
        self.wait_for(lambda: self.numbers(".legal") or self.is_over, "the turn")
        return self.numbers(".legal")

    def move(self, number):
        self.tap(f'.table [data-cell="{number}"].legal')
        self.wait_for(
            lambda: number in self.numbers("[data-mark]") and not self.numbers(".pending"),
            f"a mark on {number}",
        )

    def do(self, action):
        self.tap(f'[data-do="{action}"]')

    def choose(self, **choices):
        for name, value in choices.items():
            self.press(f'input[name="{name}"][value="{value}"]')

    def sign_in(self, link):
        self.open(link).do("sign-in")
        self.find(".game, .new-game")
        return self

    def be_guest(self, name):
        self.find("#guest").send_keys(f"{name}\n")

    def set_scheme(self, scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        features.append({"name": "prefers-reduced-motion", "value": "reduce"})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def check(self):
        """Fails unless the screen fits its width and axe-core finds nothing, light and dark, and unless
        the browser has logged no broken script or policy."""
        self.run(AXE.read_text())
        for scheme in ("dark", "light"):
            self.set_scheme(scheme)
            assert self.driver.execute_async_script(RUN_AXE) == []
        assert self.run("return document.documentElement.scrollWidth") <= self.size["width"]
        errors = [line for line in self.driver.get_log("browser") if line["source"] != "network"]
        assert errors == []
