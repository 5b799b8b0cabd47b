"""Uploads that await confirmation, and finished imports with what is needed to undo them."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from turnwright.host import digest
from turnwright_web.league.models import Batch, Player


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
    # Also the "moved" and "corrected" results, and the "day" that was given to those without one.
    additions = models.JSONField(default=dict)

    # A hash of the sheet's headings.
    headings = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["-batch_id"]

    def __str__(self) -> str:
        return f"Import {self.pk}"


class SheetChoices(models.Model):
    """How sheets with certain headings are read. Headings may be names, so only their hash is kept."""

    headings = models.CharField(max_length=64, db_index=True)
    choices = models.JSONField()
    # Undoing an import forgets its choices. One that added nothing has no batch.
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Sheet choices {self.pk}"


class AppPlayer(models.Model):
    """The player whom another app knows by an id, of which this is the hash."""

    app_id = models.CharField(max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"App player {self.pk}"
