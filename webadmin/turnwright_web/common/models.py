"""The site's settings, the log, attempts to sign in and failures to send mail.

Each has the app label that its table, its migrations and its admin address go by.
"""

from django.conf import settings
from django.db import models
from django.utils.timezone import now

from .names import LONGEST_NAME


class Site(models.Model):
    """The league's settings, in one row."""

    name = models.CharField("league's name", max_length=LONGEST_NAME, default="Turnwright")
    timezone = models.CharField("time zone", max_length=64, default="UTC", help_text="New seasons start with this one.")
    public_pages = models.BooleanField(
        "show public pages", default=True, help_text="Standings, pairings and matches, without signing in."
    )
    # Rises with each write of ratings, so that of two replays at once only the first is kept.
    ratings_version = models.PositiveBigIntegerField(default=0, editable=False)
    # Every change to the league draws a new one. A count would repeat itself after a restore.
    change_stamp = models.CharField(max_length=32, default="", editable=False)

    class Meta:
        app_label = "league"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Site":
        """The stored settings, or the defaults. Reading never writes."""
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class Action(models.Model):
    """One change. Its text, `before` and `after` name people as `{player:ID}` or `{login:ID}`, for `log.read`."""

    at = models.DateTimeField(default=now)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    actor = models.ForeignKey("league.Player", models.SET_NULL, null=True, blank=True, related_name="+")
    verb = models.CharField(max_length=40)
    text = models.TextField()
    reason = models.TextField(blank=True)
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)
    season = models.ForeignKey("league.Season", models.SET_NULL, null=True, blank=True, related_name="actions")
    result = models.ForeignKey("league.Result", models.SET_NULL, null=True, blank=True, related_name="actions")
    player = models.ForeignKey("league.Player", models.SET_NULL, null=True, blank=True, related_name="actions")

    class Meta:
        app_label = "league"
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Action {self.pk}"


class SignInAttempt(models.Model):
    """Stored so that every web process counts the same attempts."""

    visitor = models.CharField(max_length=64, db_index=True)
    account = models.CharField(max_length=64)
    at = models.DateTimeField(default=now)

    class Meta:
        app_label = "hosting"

    def __str__(self) -> str:
        return f"Attempt to sign in at {self.at}"


class MailFailure(models.Model):
    """A message that the mail server wouldn't take, or with no player, a mail server that can't be used at all."""

    player = models.ForeignKey("league.Player", models.CASCADE, null=True, blank=True, related_name="+")
    # A digest, which shows when the address has been corrected and leaves nothing to remove with a name.
    address = models.CharField(max_length=64, blank=True)
    # Which message it is, so that its tries can be counted.
    message = models.CharField(max_length=100, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)
    given_up = models.BooleanField(default=False)
    cause = models.TextField()
    at = models.DateTimeField(default=now)

    class Meta:
        app_label = "hosting"

    def __str__(self) -> str:
        return f"Failure to send mail at {self.at}"
