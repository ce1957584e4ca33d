"""The administrator's page."""

import io

import pytest

from tenbook.backups import shelf
from tenbook.backups.load import restore

PAGE = "/organize/backups/"


@pytest.fixture
def administrator(desk, owner):
    owner.is_superuser = True
    owner.save()
    return desk


def test_a_downloaded_backup_restores(administrator, event):
    response = administrator.post(PAGE)
    assert response["Content-Disposition"].startswith("attachment")
    assert "no-store" in response["Cache-Control"]
    file = io.BytesIO(response.getvalue())
    event.finish()
    restore(file)
    assert event.match(1, 2).status == "playing"


def test_a_kept_backup_is_listed_and_downloads(administrator):
    path = shelf.put(shelf.Kind.UPGRADE)
    assert path.name in administrator.get(PAGE).text
    assert administrator.post(PAGE, {"name": path.name}).getvalue() == path.read_bytes()


@pytest.mark.parametrize("name", ["20200101T000000.000000Z-automatic.tenbook", "../secret-key"])
def test_a_name_that_is_not_on_the_shelf_gets_a_message(administrator, name):
    assert "no longer kept" in administrator.post(PAGE, {"name": name}, follow=True).text


def test_an_organizer_is_refused(desk):
    assert desk.get(PAGE).status_code == desk.post(PAGE).status_code == 403


def test_a_stranger_is_sent_to_sign_in(client, settings):
    settings.LOGIN_URL = "/in/"
    assert client.post(PAGE).url.startswith("/in/")
