import pytest


def test_a_download_keeps_its_name(gm):
    reply = gm.get("files/squad")
    assert reply.body == b"{}"
    assert reply.headers.get_filename() == 'Zoë "Z".json'


def test_an_upload_sent_twice_is_taken_once(gm, uploads):
    for _ in range(2):
        reply = gm.send(b"{}", key="once", path="files/squad")
        assert reply.json == {"report": ["Took it"], "stored": True}
    assert uploads == [b"{}"]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("files/squad", b"{" * 2049, 413, "2 kB"),
        ("files/squad", b"PK", 422, "not JSON"),
        ("files/other", b"{}", 404, "there are: squad"),
    ],
    ids=["large", "wrong", "unknown"],
)
def test_a_wrong_upload_names_its_cause(gm, uploads, path, body, status, cause):
    reply = gm.send(body, path=path)
    assert reply.status == status
    assert cause in reply.json["error"]
    assert uploads == []
