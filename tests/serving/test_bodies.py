import json
from contextlib import ExitStack, closing

import pytest

from tenbook.server.front import THREADS
from tests.server import eventually
from tests.serving.rigged import ALL_UPLOADS

MB = 1024 * 1024
FORM = {"Content-Type": "multipart/form-data; boundary=edge"}
API = "/api/v1/tournaments"


def form_with_file(size):
    head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="teams.csv"\r\n\r\n'
    return head + b"x" * size + b"\r\n--edge--\r\n"


def begin_upload(server, path, stated, sent):
    connection = server.connect()
    connection.putrequest("POST", path)
    connection.putheader("Content-Length", stated)
    connection.endheaders(b"x" * sent)
    return closing(connection)


def test_a_chunked_body_reaches_its_view(server):
    body = json.dumps({"name": "In Pieces"}).encode()
    headers = {"Authorization": f"Bearer {server.token}", "Content-Type": "application/json"}
    assert server.request("POST", API, iter([body[:5], body[5:]]), headers).json()["slug"] == "in-pieces"


@pytest.mark.parametrize(("path", "size"), [("/upload/", 5 * MB), ("/upload/large/", 11 * MB)])
def test_a_form_with_a_large_file_reaches_its_view(server, path, size):
    assert server.request("POST", path, form_with_file(size), FORM).json() == {"file": size}


def test_a_page_refuses_too_large_a_form_with_a_page(server):
    answer = server.request("POST", "/upload/", form_with_file(11 * MB), FORM)
    assert (answer.status, answer.headers.get_content_type()) == (413, "text/html")
    assert "at most 10 MB" in answer.text


@pytest.mark.parametrize("chunked", [False, True])
def test_the_api_refuses_too_large_a_body_in_its_own_shape(server, chunked):
    body = b"x" * (5 * MB + 1)
    answer = server.request("POST", API, iter([body]) if chunked else body)
    assert (answer.status, answer.json()["code"]) == (413, "too_large")
    assert "at most 5 MB" in answer.json()["message"]


def test_too_large_a_body_is_refused_before_it_is_sent(server):
    with begin_upload(server, API, 10**12, 0) as connection:
        assert connection.getresponse().status == 413


def test_stalled_uploads_hold_no_thread_and_are_given_up(server, slug):
    with ExitStack() as stack:
        stalled = [stack.enter_context(begin_upload(server, API, 99, 9)) for _ in range(4 * THREADS)]
        server.hand(slug)
        assert {connection.getresponse().status for connection in stalled} == {408}


def test_large_uploads_are_bounded_together_and_hands_still_get_in(server, slug):
    def upload():
        return server.request("POST", "/upload/", form_with_file(MB), FORM).status

    def refused_beside_a_large_one():
        with begin_upload(server, "/upload/large/", ALL_UPLOADS + 1, ALL_UPLOADS - MB // 2):
            return upload() == 503 and server.hand(slug)

    eventually(refused_beside_a_large_one)  # the server may read the small one first
    eventually(lambda: upload() == 200)
