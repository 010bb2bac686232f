"""Recovery codes, and changing the password."""

import pytest
from django.contrib.sessions.models import Session

from game.serving.errors import TryLater
from game.serving.models import Receipt
from tests.accounts import ALI, NEW_PASSWORD, code_page, keep_code, recover, sign_in, sign_up
from tests.conftest import new_visitor
from tests.pages import soup
from tutorial.learners import accounts, recovery
from tutorial.learners.credentials import code_digits
from tutorial.learners.models import Learner

WRONG_CODE = "1" * 20


@pytest.fixture
def code(visitor):
    sign_up(visitor)
    return keep_code(visitor)


def is_signed_in(client):
    return client.get("/account/password/").status_code == 200


def test_the_code_is_shown_until_it_is_kept_and_then_leads_on(visitor):
    page = visitor.post("/account/sign-up/?next=/play/", ALI, follow=True)
    first, form = code_page(visitor)
    assert code_page(visitor)[0] == first
    kept = soup(page).select_one("main form")["action"]
    assert [visitor.post(kept, form).url for _ in range(2)] == ["/play/"] * 2
    assert visitor.get("/account/code/").url == "/account/"
    assert recover(new_visitor(), first).status_code == 302


def test_the_database_alone_does_not_give_the_code(visitor, settings):
    visitor.post("/account/sign-up/", ALI, headers={"Idempotency-Key": "once"})
    digits = code_digits(code_page(visitor)[0])
    stored = [
        *Learner.objects.values(),
        *Receipt.objects.values(),
        Session.objects.get().get_decoded(),
    ]
    assert digits not in code_digits(str(stored))
    settings.SECRET_KEY = "another site's key"
    learner = Learner.objects.get()
    assert recovery.unkept_code(learner) is None
    assert recovery._digits(learner.recovery_seed) != digits


def test_a_sign_up_whose_reply_was_lost_gives_the_same_code_again(visitor):
    sign_up(visitor)
    first = code_page(visitor)[0]
    del visitor.cookies["sessionid"]
    assert sign_up(visitor).url == "/account/code/"
    assert code_page(visitor)[0] == first


@pytest.mark.parametrize("then", ["sent again", "signs in"])
def test_a_reset_whose_reply_was_lost_still_gives_its_code(code, stranger, then):
    recover(stranger, code)
    second = code_page(stranger)[0]
    del stranger.cookies["sessionid"]
    assert recover(stranger, code, "not the one just set").status_code == 422
    again = (
        recover(stranger, code)
        if then == "sent again"
        else sign_in(stranger, password=NEW_PASSWORD)
    )
    assert (again.url, code_page(stranger)[0]) == ("/account/code/", second)


def test_a_wrong_code_claims_no_reset_even_with_the_present_password(visitor, stranger):
    sign_up(visitor)
    first = code_page(visitor)[0]
    assert recover(stranger, WRONG_CODE, ALI["password"]).status_code == 422
    assert recover(visitor, first).status_code == 302
    assert recover(stranger, WRONG_CODE).status_code == 422
    assert not is_signed_in(stranger)


def test_a_code_that_was_replaced_claims_no_reset(code, visitor, stranger):
    visitor.post("/account/code/new/", ALI)
    assert recover(stranger, code, ALI["password"]).status_code == 422


def test_a_code_works_once_and_ends_other_sessions(code, visitor, stranger):
    assert recover(stranger, WRONG_CODE).status_code == 422
    recover(stranger, code)
    assert keep_code(stranger) != code
    assert (is_signed_in(stranger), is_signed_in(visitor)) == (True, False)
    assert recover(new_visitor(), code).status_code == 422


def test_of_two_resets_that_checked_one_code_only_the_first_counts(code):
    first, second = Learner.objects.get(), Learner.objects.get()
    accounts.reset(first, "the first password", code)
    with pytest.raises(TryLater):
        accounts.reset(second, "the second password", code)
    assert Learner.objects.get().check_password("the first password")


def test_wrong_passwords_and_short_codes_do_not_bar_the_right_code(code, stranger):
    assert [sign_in(stranger, password="guess").status_code for _ in range(6)][-1] == 429
    assert {recover(stranger, code[:-1]).status_code for _ in range(6)} == {422}
    assert recover(stranger, code).status_code == 302
    assert sign_in(new_visitor(), password=NEW_PASSWORD).status_code == 302


def test_guessing_codes_is_limited(code, stranger):
    assert [recover(stranger, WRONG_CODE).status_code for _ in range(6)] == [422] * 5 + [429]


def test_a_new_code_needs_the_password_and_signs_nobody_out(code, visitor, stranger):
    sign_in(stranger)
    assert visitor.post("/account/code/new/", {"password": "guess"}).status_code == 422
    assert visitor.post("/account/code/new/", ALI).url == "/account/code/"
    assert is_signed_in(stranger)
    second = keep_code(visitor)
    assert [recover(stranger, each).status_code for each in (code, second)] == [422, 302]


def test_keeping_a_replaced_code_shows_the_new_one(visitor):
    sign_up(visitor)
    first, form = code_page(visitor)
    visitor.post("/account/code/new/", ALI)
    page = soup(visitor.post("/account/code/kept/", form, follow=True))
    assert "عوض شده" in page.select_one(".message").text
    assert page.select_one("[data-recovery-code]").text != first


def test_changing_the_password_signs_out_only_other_devices(code, visitor, stranger):
    sign_in(stranger)
    form = ALI | {"new_password": NEW_PASSWORD}
    assert visitor.post("/account/password/", form | {"password": "guess"}).status_code == 422
    assert visitor.post("/account/password/", form).url == "/account/"
    assert (is_signed_in(visitor), is_signed_in(stranger)) == (True, False)
    assert sign_in(stranger).status_code == 422
    assert sign_in(stranger, password=NEW_PASSWORD).status_code == 302
    assert recover(stranger, code).status_code == 302
