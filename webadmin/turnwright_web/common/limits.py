"""How fast one caller may ask, and how often one visitor may fail to sign in.

Neither library fits a laptop. `limits` shares its counts between processes only through Redis, Memcached or MongoDB.
django-axes counts a guess after it has failed, so guesses sent at once all pass, and it stores the name as typed.
"""

import ipaddress
import math
import unicodedata
from collections import defaultdict
from collections.abc import MutableSequence
from datetime import timedelta
from time import monotonic

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from turnwright.host import Refusal

from .models import SignInAttempt
from .names import key_of

SIGN_IN_WINDOW = timedelta(minutes=15)
FAILURES_PER_ACCOUNT = 10
# Higher, because a whole club may share one address.
FAILURES_PER_VISITOR = 40
CALLER_SLOTS = 2**17

# For each caller, by a hash of their name, the time at which their allowance will be whole again.
_refilled_at: MutableSequence[float] | defaultdict[int, float] = defaultdict(float)


class TooFast(Refusal):
    code = "too-many-requests"

    def __init__(self, what: str, seconds: float) -> None:
        self.seconds = max(1, math.ceil(seconds))
        wait = f"{math.ceil(self.seconds / 60)} minutes" if self.seconds > 60 else f"{self.seconds} s"
        super().__init__(f"Too many {what}. Try again in {wait}.")


def visitor(request: HttpRequest) -> str:
    """The network address that a request came from."""
    given = str(request.META.get("REMOTE_ADDR", ""))
    if settings.BEHIND_HTTPS:
        # Our proxy adds the last entry. Any before it are the visitor's own claims.
        given = request.headers.get("X-Forwarded-For", given).rpartition(",")[2].strip()
    try:
        found = ipaddress.ip_address(given)
    except ValueError:
        return "unknown"
    if isinstance(found, ipaddress.IPv6Address):
        # One subscriber commonly has a whole /64.
        return str(found.ipv4_mapped or ipaddress.ip_network((int(found), 64), strict=False))
    return str(found)


def spend_request(caller: str, cost: int = 1) -> None:
    """Takes one request from the caller's allowance, which holds a minute's worth and refills steadily."""
    per_minute, now = settings.REQUESTS_PER_MINUTE, monotonic()
    cost = min(cost, per_minute)
    slot = int.from_bytes(salted_hmac(__name__, caller).digest()) % CALLER_SLOTS
    # There is no lock, which a killed process could keep. Two requests at the same instant may count as one.
    requests_owed = max(0, _refilled_at[slot] - now) * per_minute / 60 + cost
    if (excess := round(requests_owed - per_minute, 6)) > 0:
        raise TooFast("requests", excess * 60 / per_minute)
    _refilled_at[slot] = now + requests_owed * 60 / per_minute


def share_allowances(shared_memory: MutableSequence[float]) -> None:
    """Makes this process count requests together with the server's others. It takes `CALLER_SLOTS` numbers."""
    global _refilled_at
    _refilled_at = shared_memory


def begin_sign_in(request: HttpRequest, account: str) -> None:
    """Counts an attempt as failed until `signed_in` says otherwise, so that guesses sent at once all count."""
    SignInAttempt.objects.filter(at__lt=timezone.now() - SIGN_IN_WINDOW).delete()
    attempt = SignInAttempt.objects.create(**_keys(request, account))
    earlier = SignInAttempt.objects.filter(visitor=attempt.visitor).exclude(pk=attempt.pk).order_by("-at")
    for failures, most in (
        (earlier.filter(account=attempt.account), FAILURES_PER_ACCOUNT),
        (earlier, FAILURES_PER_VISITOR),
    ):
        if oldest := failures[most - 1 : most].first():
            attempt.delete()
            raise TooFast("failed attempts to sign in", (oldest.at + SIGN_IN_WINDOW - timezone.now()).total_seconds())


def signed_in(request: HttpRequest, account: str) -> None:
    SignInAttempt.objects.filter(**_keys(request, account)).delete()


def _keys(request: HttpRequest, account: str) -> dict[str, str]:
    # Hashed, because people type passwords into the name box.
    values = {"visitor": visitor(request), "account": key_of(unicodedata.normalize("NFKC", account[:1000]))}
    return {key: salted_hmac(__name__, value).hexdigest() for key, value in values.items()}
