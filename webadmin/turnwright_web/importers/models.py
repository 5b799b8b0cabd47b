"""Uploads that await confirmation, and finished imports with what is needed to undo them."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from turnwright.host import digest
from turnwright_web.league.models import Batch


class Upload(models.Model):
    """A file between its upload and its import. Its contents are wiped then, and the row goes after a day."""

    name = models.CharField(max_length=255)
    data = models.BinaryField()
    corrections = models.JSONField(default=dict)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # The background task that imports a long file, and how it is getting on.
    task = models.CharField(max_length=64, blank=True)
    written = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    failure = models.TextField(blank=True)
    outcome = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def version(self) -> str:
        return digest(self.corrections)


class Import(models.Model):
    batch = models.OneToOneField(Batch, models.CASCADE, primary_key=True, related_name="+")
    results = models.PositiveIntegerField()
    players = models.PositiveIntegerField()
    # Ids of what it added outside its batch: "aliases", "games", and the players who gained "emails".
    additions = models.JSONField(default=dict)

    class Meta:
        ordering = ["-batch_id"]

    def __str__(self) -> str:
        return f"Import {self.pk}"
