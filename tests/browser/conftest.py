import pytest
from django.conf import settings

from tests.browser.pad import Pad


@pytest.fixture
def site(live_server):
    """The test server's address, as a phone in a venue would know it."""
    return live_server.url.replace("localhost", "venue.test")


@pytest.fixture
def signed_in(context, site, desk):
    """The browser, signed in as the owner."""
    name = settings.SESSION_COOKIE_NAME
    context.add_cookies([{"name": name, "value": desk.cookies[name].value, "url": site}])


@pytest.fixture
def sheet(event):
    return event.match().pairing_id


@pytest.fixture
def pad(page, site, event):
    """Table 1's pad, with its match started. `event` is the test module's own fixture."""
    pad = Pad(page, site, event.table(1))
    pad.start()
    pad.sent()
    return pad
