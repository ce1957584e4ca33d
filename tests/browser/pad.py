"""Drives a table's pad in a browser, as a scorekeeper would."""

import re

from playwright.sync_api import expect

from tests.browser.looks import PHONE


class Pad:
    """`Pad(page, site, table)` opens that table's pad on a phone-sized page."""

    def __init__(self, page, site, table=None):
        self.page, self.site = page, site
        page.set_viewport_size(PHONE)
        if table:
            self.open(table)

    def open(self, table):
        self.page.goto(self.site + table.get_absolute_url())
        expect(self.status).not_to_have_text("Connecting")

    @property
    def status(self):
        return self.page.locator(".delivery")

    def _tap(self, button):
        button.click()
        self.page.wait_for_selector("#pad:not([aria-busy])")

    def tap(self, name):
        self._tap(self.page.get_by_role("button", name=name).first)

    def keys(self, *numbers):
        for number in numbers:
            self.page.click(f'.keys [data-number="{number}"]')

    def start(self):
        """Works whether or not the director has started the clock."""
        self.shows("start|hand")
        if self.page.locator("[data-screen=start]").count():
            self.tap(re.compile("Start the match|Score this match"))

    def renege(self, side, book):
        """Adds a renege to the hand that is being entered."""
        self.tap("Renege")
        self.page.click(f'[data-side="{side}"]')
        self.keys(book)

    def hand(self, bid_a, bid_b, books_a, renege=None):
        """A hand bid by team. `renege` is (side, book)."""
        self.keys(bid_a, bid_b, books_a)
        if renege:
            self.renege(*renege)
        self.tap("Save hand")

    def confirm(self):
        self.shows("result")
        for side in "ab":
            self._tap(self.page.locator(f'[data-side="{side}"]'))

    def shows(self, screen):
        expect(self.page.locator("main")).to_have_attribute("data-screen", re.compile(f"^({screen})$"))

    def says(self, words):
        expect(self.page.locator("#pad")).to_contain_text(words)

    def has_totals(self, a, b):
        expect(self.page.locator("[data-total]")).to_have_text([str(n).replace("-", "−") for n in (a, b)])

    def sync(self):
        """Ask the server now, as the pad does every few seconds."""
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def sent(self):
        """Wait until nothing is waiting on the phone."""
        self.sync()
        expect(self.status).to_have_class("delivery sent", timeout=15_000)
