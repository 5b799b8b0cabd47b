"""A player's devices, the invitations that sign them in, and a season's sign-ups.

Of a secret that signs someone in, only a digest is kept, so a copy of the database opens nothing.
"""

from django.db import models
from django.utils import timezone

from turnwright_web.common.names import LONGEST_NAME

from .people import Player
from .seasons import Season


class Token(models.Model):
    """A device that is signed in as a player. A terminal sends its secret as a header, and a browser as a cookie."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    device = models.CharField(max_length=40, default="terminal")
    # Who let it in, as the log mentions people. Empty if that isn't known.
    issuer = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField("issued", default=timezone.now)
    last_used_at = models.DateTimeField("last used", null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Token {self.pk} of {self.player}"


class Invitation(models.Model):
    """A code that signs one browser or terminal in."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="invitation")
    digest = models.CharField(max_length=64, unique=True)
    issuer = models.CharField(max_length=60, blank=True)
    expires_at = models.DateTimeField("expires")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Invitation for {self.player}"


class SignUpLink(models.Model):
    """A season's one link. Its code only lets people ask to join, so it is kept as it is, to be shown again."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="sign_up_link")
    code = models.CharField(max_length=40, unique=True)
    is_open = models.BooleanField("sign-up is open", default=True)
    cap = models.PositiveSmallIntegerField(
        "most players", null=True, blank=True, help_text="Any more go on a waiting list. Empty is no limit."
    )

    def __str__(self) -> str:
        return f"Sign-up link of {self.season}"


class SignUp(models.Model):
    """Someone who has asked to join a season and isn't in it yet."""

    class Status(models.TextChoices):
        ASKED = "asked", "Awaits approval"
        WAITING = "waiting", "On the waiting list"
        DECLINED = "declined", "Declined"

    season = models.ForeignKey(Season, models.CASCADE, related_name="sign_ups")
    status = models.CharField(max_length=10, choices=Status, default=Status.ASKED)
    # Once it is known who they are.
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="sign_ups")
    # Until then: the name that they typed, and the browser that approval would sign in.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    digest = models.CharField(max_length=64, blank=True, db_index=True)
    device = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "id"]

    def __str__(self) -> str:
        return self.player.name if self.player else self.name

    @property
    def check_number(self) -> str:
        """Shown on their phone and to the organiser, to tell apart two who give one name."""
        return f"{int(self.digest[:8] or '0', 16) % 1000:03}"
