from datetime import timedelta

from django.db.models import F

from game.referee.models import ScoreSheet
from game.serving.models import Receipt
from game.serving.receipts import ABANDONED_AFTER, KEPT_FOR
from tests.accounts import ALI
from tutorial.site.pruning import prune


def send(client, path="/referee/match/", key="first", **fields):
    headers = {"HX-Request": "true", "HX-Boosted": "true", "Idempotency-Key": key}
    return client.post(path, fields, headers=headers)


def age_receipts(by):
    Receipt.objects.update(received=F("received") - by - timedelta(seconds=1))


def test_a_repeat_gets_the_first_reply_and_writes_nothing(visitor):
    first, repeat = (send(visitor, csrfmiddlewaretoken=token) for token in "ab")
    assert (
        first["HX-Redirect"] == repeat["HX-Redirect"] == ScoreSheet.objects.get().get_absolute_url()
    )


def test_another_key_or_other_entries_are_another_form(visitor):
    send(visitor)
    send(visitor, key="second")
    send(visitor, **{"player-0": "سارا"})
    assert ScoreSheet.objects.count() == 3


def test_a_repeat_brings_the_cookies_that_were_lost(visitor):
    guest = visitor.cookies["newcomer"].value
    session = send(visitor, "/account/sign-up/", **ALI).cookies["sessionid"]
    del visitor.cookies["sessionid"]
    again = send(visitor, "/account/sign-up/", **ALI).cookies["sessionid"]
    assert (again.value, again["httponly"], again["samesite"]) == (session.value, True, "Lax")
    stored = bytes(Receipt.objects.get().reply)
    assert not any(each.encode() in stored for each in (guest, session.value, "/account/"))


def test_a_first_form_whose_reply_was_lost_still_makes_its_guest(visitor):
    sheet = send(visitor)["HX-Redirect"]
    del visitor.cookies["guest"]
    assert send(visitor)["HX-Redirect"] == sheet
    del visitor.cookies["newcomer"]
    assert visitor.get(sheet).status_code == 200


def test_a_refusal_leaves_no_receipt(visitor):
    assert send(visitor, "/account/sign-up/").status_code == 422
    assert not Receipt.objects.exists()


def test_a_repeat_waits_for_the_first_unless_its_worker_died(visitor):
    send(visitor)
    ScoreSheet.objects.all().delete()
    Receipt.objects.update(reply=None)
    waiting = send(visitor)
    assert (waiting.status_code, waiting["HX-Retarget"]) == (503, "#notice")
    assert not ScoreSheet.objects.exists()
    age_receipts(ABANDONED_AFTER)
    assert send(visitor)["HX-Redirect"] == ScoreSheet.objects.get().get_absolute_url()


def test_old_receipts_go(visitor):
    send(visitor)
    age_receipts(KEPT_FOR)
    send(visitor, key="second")
    assert Receipt.objects.count() == 1
    age_receipts(KEPT_FOR)
    prune(idle_days=366)
    assert not Receipt.objects.exists()
