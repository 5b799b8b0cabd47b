"""Stored card sets."""

from django.db import models


class CardSet(models.Model):
    """One version of a game's content. It is a draft until it is published, and never changes afterwards."""

    game = models.CharField(max_length=100)
    name = models.CharField(max_length=100, unique=True)
    published_at = models.DateTimeField(null=True, blank=True)
    digest = models.CharField(max_length=64, blank=True)
    content = models.TextField(help_text="JSON text")

    def __str__(self) -> str:
        return self.name
