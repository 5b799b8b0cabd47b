"""Players, their other names, and the batches that imports write."""

from typing import Any, ClassVar, TypeVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from turnwright_web.common.names import LONGEST_NAME, key_of

# Folding case can treble a name's length.
LONGEST_KEY = 3 * LONGEST_NAME
_Row = TypeVar("_Row", bound=models.Model)


class Batch(models.Model):
    """Rows that are written in chunks, and then appear or disappear at once."""

    name = models.CharField(max_length=255)
    created_at = models.DateTimeField(default=timezone.now)
    shown = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return self.name


class SeenManager(models.Manager[_Row]):
    """Leaves out the rows of batches that aren't shown."""

    def get_queryset(self) -> models.QuerySet[_Row]:
        return super().get_queryset().exclude(batch__in=Batch.objects.filter(shown=False))


class WithPlayerManager(models.Manager[_Row]):
    """Joins the player. Prefetching it would make one condition for each, and SQLite refuses a thousand."""

    def get_queryset(self) -> models.QuerySet[_Row]:
        return super().get_queryset().select_related("player")


class PlayerManager(SeenManager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().filter(merged_into=None)


class Named(models.Model):
    """Something that people find by typing its name, in any case."""

    name = models.CharField(max_length=LONGEST_NAME)
    key = models.CharField(max_length=LONGEST_KEY, unique=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = key_of(self.name)
        super().save(*args, **kwargs)


class Player(Named):
    """`objects` has the league's players; `everything` also has merged duplicates and those of unseen batches."""

    # The Edit form has these, the log shows their changes, and removing a name wipes them.
    PERSONAL_FIELDS = ("name", "email")

    email = models.EmailField("e-mail", blank=True, help_text="Only organisers see it.")
    wants_mail = models.BooleanField("mail me when a round is published or a result awaits me", default=False)
    # Spares each view of a match a search of the log.
    newest_device_at = models.DateTimeField(null=True, blank=True)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="player", verbose_name="login"
    )
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="duplicates")
    name_removed = models.BooleanField(default=False)
    demo = models.BooleanField(default=False)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    everything: ClassVar[models.Manager["Player"]] = models.Manager()
    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        ordering = ["key"]

    @property
    def survivor(self) -> "Player":
        """This player, or whoever they have been merged into."""
        return self.merged_into.survivor if self.merged_into else self


class Alias(Named):
    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")

    class Meta:
        ordering = ["key"]
        verbose_name_plural = "aliases"


class Merge(models.Model):
    """What merging a duplicate changed, so that it can be undone."""

    duplicate = models.OneToOneField(Player, models.CASCADE, related_name="merge")
    changes = models.JSONField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Merge of {self.duplicate}"


class PasswordLink(models.Model):
    """A one-time link that sets a password. Without a user, it makes the first organiser."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    issuer = models.CharField(max_length=60, blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Password link for {self.user or 'the first organiser'}"
