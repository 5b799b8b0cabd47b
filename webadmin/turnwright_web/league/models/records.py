"""The games that the league has played, and its cached ratings."""

from django.db import models

from turnwright_web.common.names import LONGEST_NAME

from .people import LONGEST_KEY, Player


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
