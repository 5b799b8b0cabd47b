"""Guessing passwords at the admin's sign-in page."""

import pytest
from django.contrib.auth.models import User
from django.db.models import F

from turnwright_web.common import limits
from turnwright_web.common.models import SignInAttempt


@pytest.fixture
def sign_in(db, client):
    for name in ("olga", "sam"):
        User.objects.create_superuser(name, password="right")
    return lambda name, password, **where: (
        client.post("/admin/login/", {"username": name, "password": password}, **where).status_code
    )


def test_after_ten_failures_even_the_right_password_must_wait(sign_in):
    assert [sign_in(name, "wrong") for name in ("olga", "OL\u200bGA") * 5] == [200] * 10
    assert sign_in("olga", "right") == 429
    SignInAttempt.objects.update(at=F("at") - limits.SIGN_IN_WINDOW)
    assert sign_in("olga", "right") == 302


def test_one_visitors_guesses_lock_nobody_else_out(sign_in):
    for _ in range(limits.FAILURES_PER_ACCOUNT):
        sign_in("olga", "wrong")
    assert sign_in("sam", "right") == 302
    assert sign_in("olga", "right", REMOTE_ADDR="192.0.2.7") == 302


def test_being_signed_in_as_someone_does_not_wipe_guesses_at_another(sign_in):
    assert sign_in("sam", "right") == 302
    assert [sign_in("olga", "wrong") for _ in range(limits.FAILURES_PER_ACCOUNT + 1)][-1] == 429


def test_signing_in_often_is_not_guessing(sign_in):
    assert {sign_in("olga", "right") for _ in range(limits.FAILURES_PER_ACCOUNT + 2)} == {302}


def test_trying_many_names_is_cut_short(sign_in):
    assert [sign_in(f"name{n}", "wrong") for n in range(limits.FAILURES_PER_VISITOR + 1)][-2:] == [200, 429]


@pytest.mark.parametrize(
    ("behind_https", "forwarded", "counted"),
    [
        (False, "192.0.2.7", "127.0.0.1"),
        (True, "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        (True, "2001:db8::1234", "2001:db8::/64"),
        (True, "::ffff:192.0.2.7", "192.0.2.7"),
    ],
)
def test_a_visitor_cannot_choose_the_address_that_is_counted(rf, settings, behind_https, forwarded, counted):
    settings.BEHIND_HTTPS = behind_https
    assert limits.visitor(rf.get("/", headers={"X-Forwarded-For": forwarded})) == counted
