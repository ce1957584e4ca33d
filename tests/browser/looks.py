"""Checks that any page must pass."""

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1280, "height": 800}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}


def assert_accessible(page):
    results = Axe().run(page, options=WCAG)
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"


def assert_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth"), page.url
