from tutorial.site import offline


def test_an_unchanged_worker_is_not_sent_again(client):
    worker = client.get("/service-worker.js")
    assert (
        client.get("/service-worker.js", headers={"If-None-Match": worker["ETag"]}).status_code
        == 304
    )


def test_a_changed_offline_page_is_a_new_release(monkeypatch):
    before = offline.shelves("http://testserver")["fa"]["name"]
    page = offline.offline_page
    monkeypatch.setattr(offline, "offline_page", lambda origin: page(origin) + " ")
    assert offline.shelves.__wrapped__("http://testserver")["fa"]["name"] != before


def test_only_the_worker_gets_the_offline_page(client):
    for home in ("/", "/en/"):
        for accepted, mark in (("text/html,*/*", b"data-keeping"), ("*/*", b"data-probe")):
            assert mark in client.get(f"{home}offline/", headers={"Accept": accepted}).content
