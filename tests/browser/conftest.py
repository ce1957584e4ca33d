import pytest
from django.conf import settings


@pytest.fixture
def site(live_server):
    """The test server's address, as a phone in a venue would know it."""
    return live_server.url.replace("localhost", "venue.test")


@pytest.fixture
def signed_in(context, site, desk):
    """The browser, signed in as the owner."""
    name = settings.SESSION_COOKIE_NAME
    context.add_cookies([{"name": name, "value": desk.cookies[name].value, "url": site}])
