import gzip
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server import Server, eventually
from tests.serving.rigged import CACHE_BYTES, MOST_WAITING


@pytest.fixture(scope="module")
def probe(server):
    return f"/t/{server.tournament(2)}/probe/"


def revision_shown(server, slug):
    return int(re.search(r'data-revision="(\d+)"', server.get(f"/t/{slug}/").text)[1])


def test_a_page_is_made_once_for_each_revision(server, slug):
    probe = f"/t/{slug}/probe/"
    first = server.get(probe).text
    assert server.get(probe, cookie="sessionid=someone").text == first
    server.hand(slug)
    assert server.get(probe).text != first


def test_a_crowd_shares_one_rendering(server, probe):
    with ThreadPoolExecutor(12) as crowd:
        assert len(set(crowd.map(lambda _: server.get(f"{probe}?sleep=0.2").text, range(12)))) == 1


def test_a_crowd_never_shares_a_reply_that_is_one_visitors_own(server, probe):
    with ThreadPoolExecutor(6) as crowd:
        assert len(set(crowd.map(lambda _: server.get(f"{probe}?sleep=0.05&cookie=1").text, range(6)))) == 6


def test_too_many_pages_at_once_are_turned_away_while_scoring_goes_on(server, probe, slug):
    size = 3 * MOST_WAITING
    with ThreadPoolExecutor(size) as crowd:
        answers = crowd.map(lambda n: server.get(f"{probe}?sleep=0.3&n={n}").status, range(size))
        server.hand(slug)
        assert set(answers) == {200, 503}


def test_the_next_request_after_a_write_sees_it_while_others_keep_asking(server, slug):
    writing = True

    def watch():
        while writing:
            server.get(f"/t/{slug}/")

    with ThreadPoolExecutor(2) as crowd:
        watchers = [crowd.submit(watch) for _ in range(2)]
        try:
            for minutes in range(1, 21):
                written = server.api("PATCH", f"/tournaments/{slug}", grace_minutes=minutes)["revision"]
                assert revision_shown(server, slug) == written
        finally:
            writing = False
    assert not any(watcher.exception() for watcher in watchers)


def test_another_process_sees_a_write_on_its_pages_and_streams(server, slug):
    with Server(server.data) as other, other.events(slug) as events:
        before = revision_shown(other, slug)
        assert other.get(f"/t/{slug}/").headers["ETag"] == server.get(f"/t/{slug}/").headers["ETag"]
        server.hand(slug)
        assert [int(events.next()["id"]) for _ in range(2)] == [before, before + 1]
        assert revision_shown(other, slug) == before + 1


@pytest.mark.parametrize(
    "query",
    [
        "Cache-Control=no-store",
        "Cache-Control=private",
        "cookie=1",
        "Vary=Cookie",
        "Vary=*",
        "Content-Security-Policy=script-src+'nonce-1'",
    ],
)
def test_a_reply_that_is_not_for_everyone_is_not_stored(server, probe, query):
    assert server.get(f"{probe}?{query}").text != server.get(f"{probe}?{query}").text


def test_a_request_with_authorization_neither_reads_nor_fills_the_cache(server, probe):
    own = {"authorization": "Bearer someone"}
    assert len({server.get(f"{probe}?a=1", **headers).text for headers in (own, {}, own)}) == 3


def test_a_cached_page_is_not_given_to_a_host_that_django_refuses(server, probe):
    assert server.get(probe).status == 200
    assert server.get(probe, host="elsewhere.test").status == 400


def test_a_cached_page_keeps_its_headers_and_is_compressed_and_conditional(server, slug):
    path = f"/t/{slug}/"
    plain, packed = server.get(path), server.get(path, accept_encoding="gzip, br")
    assert gzip.decompress(packed.body) == plain.body
    assert "default-src 'self'" in server.get(path).headers["Content-Security-Policy"]
    assert plain.headers["Cache-Control"] == "no-cache"
    assert server.request("HEAD", path).headers["Content-Length"] == str(len(plain.body))

    unchanged = server.get(path, if_none_match=plain.headers["ETag"])
    assert (unchanged.status, unchanged.body) == (304, b"")
    server.hand(slug)
    assert server.get(path, if_none_match=plain.headers["ETag"]).status == 200


def test_a_head_request_does_not_store_an_empty_page(server, slug):
    server.request("HEAD", f"/t/{slug}/rules/")
    assert "</html>" in server.get(f"/t/{slug}/rules/").text


def test_a_new_epoch_changes_the_page_and_its_etag(server, probe):
    before = server.get(probe)
    server.sql(server.NEW_EPOCH)
    eventually(lambda: server.get(probe, if_none_match=before.headers["ETag"]).status == 200)
    assert server.get(probe).text != before.text


def test_an_unpublished_or_deleted_tournament_leaves_the_cache_at_once(server, slug):
    for visibility, status in (("public", 200), ("private", 404), ("unlisted", 200)):
        server.api("PATCH", f"/tournaments/{slug}", visibility=visibility)
        assert server.get(f"/t/{slug}/").status == status
    server.api("DELETE", f"/tournaments/{slug}")
    assert server.get(f"/t/{slug}/").status == 404


def test_a_slug_that_is_taken_again_shows_the_new_tournament(server):
    slug = server.tournament(4, "Fall Classic")
    assert "Team 4" in server.get(f"/t/{slug}/").text
    server.api("DELETE", f"/tournaments/{slug}")
    assert server.tournament(2, "Fall Classic") == slug
    assert "Team 4" not in server.get(f"/t/{slug}/").text


def test_a_full_cache_drops_what_was_least_recently_used(server, probe):
    def page(number):
        return int(server.get(f"{probe}?size={CACHE_BYTES * 2 // 5}&n={number}").text)

    first, second = page(1), page(2)
    assert page(1) == first
    page(3)
    assert page(1) == first
    assert page(2) != second
