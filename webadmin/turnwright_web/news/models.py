"""What there is to tell, and what has been told."""

from django.db import models
from django.utils import timezone

from turnwright_web.league.models import Player, Result, Season


class Item(models.Model):
    """One round or one result, for one player's mail or else for the chat.

    It holds no text. That is written as it is sent, so a late message is never out of date.
    """

    # A round goes by its number, so that one which is taken back and paired again is still the same news.
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+")
    round_number = models.PositiveSmallIntegerField(null=True)
    result = models.ForeignKey(Result, models.CASCADE, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)

    changed_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    # For each destination, a digest of what it was last told. A change that it wouldn't notice is then not sent.
    told = models.JSONField(default=dict)
    # Of the chat. Mail has its own record of failures.
    tries = models.PositiveSmallIntegerField(default=0)
    failure = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"News item {self.pk}"
