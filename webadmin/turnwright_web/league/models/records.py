"""What the league keeps about itself: its settings, its games' names, its log and its cached ratings."""

from django.conf import settings
from django.db import models
from django.utils.timezone import now

from ..names import LONGEST_NAME
from .people import LONGEST_KEY, Player
from .results import Result
from .seasons import Season


class Site(models.Model):
    """The league's settings, in one row."""

    name = models.CharField("league's name", max_length=LONGEST_NAME, default="Turnwright")
    timezone = models.CharField("time zone", max_length=64, default="UTC")
    public_pages = models.BooleanField("show public pages", default=True)
    # Rises with each write of ratings, so that of two replays at once only the first is kept.
    ratings_version = models.PositiveBigIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Site":
        """The stored settings, or the defaults. Reading never writes."""
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class Game(models.Model):
    """A game that the league has played. `name` is what results store: a plugin's id, or the first spelling seen."""

    name = models.CharField(max_length=LONGEST_NAME, unique=True)
    key = models.CharField(max_length=LONGEST_KEY, unique=True)
    title = models.CharField(max_length=LONGEST_NAME)
    # What a result that doesn't say will follow. Null until a result has shown it.
    lowest_wins = models.BooleanField(null=True, blank=True)

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.title


class Action(models.Model):
    """One change. Its text, `before` and `after` name people as `{player:ID}` or `{login:ID}`, for `services.log`."""

    at = models.DateTimeField(default=now)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    verb = models.CharField(max_length=40)
    text = models.TextField()
    reason = models.TextField(blank=True)
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)
    season = models.ForeignKey(Season, models.SET_NULL, null=True, blank=True, related_name="actions")
    result = models.ForeignKey(Result, models.SET_NULL, null=True, blank=True, related_name="actions")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="actions")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Action {self.pk}"


class Rating(models.Model):
    """A cache of one player's ratings in one game, or overall if `game` is empty. Read it by `services.ratings`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    game = models.CharField(max_length=LONGEST_NAME, blank=True)
    mu = models.FloatField()
    sigma = models.FloatField()
    elo = models.FloatField()
    played = models.PositiveIntegerField()
    last_played = models.FloatField(db_index=True)
    # Time, mu, sigma and Elo after each result, packed as little-endian doubles.
    series = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_rating_a_game")]

    def __str__(self) -> str:
        return f"Rating of {self.player} in {self.game or 'all games'}"


class RatingDebt(models.Model):
    """Ratings are out of date from this time played onwards; with no time, from the beginning."""

    since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Ratings due from {self.since or 'the beginning'}"
