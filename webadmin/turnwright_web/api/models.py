"""Tokens and invitations. Only digests are kept, so a copy of the database opens nothing."""

from django.db import models
from django.utils import timezone

from turnwright_web.league.models import Player


class Token(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField("issued", default=timezone.now)
    last_used_at = models.DateTimeField("last used", null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Token {self.pk} of {self.player}"


class Invitation(models.Model):
    """A code that can be exchanged for a token, once."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="invitation")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField("expires")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Invitation for {self.player}"
