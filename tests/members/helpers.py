"""A member's phone, as Django's test client with a cookie jar of its own."""

import html
import re

from django.test import Client
from django.urls import reverse

from turnwright_web.league.services import access, sign_ups


class Phone(Client):
    def __init__(self, **defaults):
        super().__init__(headers={"User-Agent": "Mozilla/5.0 (iPhone)"}, **defaults)

    def read(self, address="/me/"):
        return words(self.get(address, follow=True))

    def send(self, route, row=None, **fields):
        """The words of the page that the form leads to."""
        return words(self.post(reverse(f"members:{route}", args=[row.pk] if row else []), fields, follow=True))

    def ask(self, season, name):
        self.get(address := sign_up_address(season))
        return words(self.post(address, {"name": name}, follow=True))

    def open_report(self, address):
        """Gives a function that sends the form, as often as it is called."""
        form = self.get(address).context["form"]
        hidden = {name: form[name].value() for name in ("nonce", "seating")}
        return lambda **fields: words(self.post(address, hidden | fields, follow=True))


def words(response):
    text = re.sub(r"</?(bdi|strong|span|a)\b[^>]*>", "", response.text)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", text)).split())


def sign_up_address(season):
    return sign_ups.path_of(sign_ups.link_of(season, by=None))


def phone_of(player):
    phone, address = Phone(), reverse("join", args=[access.invite(player, by=None).code])
    phone.get(address)
    phone.post(address)
    return phone
