"""A season's settings, its games and its end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from turnwright.host import NotFound, Refusal, listing
from turnwright_web.cards.differences import options_in_words
from turnwright_web.cards.models import CardSet
from turnwright_web.common import log, names
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.common.models import Site
from turnwright_web.common.parsing import checked_number, checked_text
from turnwright_web.common.permissions import require
from turnwright_web.competition.columns import tiebreak_column

from .. import hooks
from ..actors import By
from ..models import Bye, Result, Round, Season, SeasonGame, Table
from . import accounts, games, ratings, score_order, season_checks
from .season_checks import MOST_ROUNDS

SETTINGS = tuple(field.name for field in Season._meta.fields if field.editable and not field.primary_key)
HEAVIEST_GAME = 1000


@dataclass(frozen=True)
class Terms:
    """How a game is played in a season. `options` has only those that the season sets; no card set means stock."""

    game: str
    options: Mapping[str, Any] = field(default_factory=dict)
    house_rules: Sequence[str] = ()
    card_set: CardSet | None = None
    lowest_wins: bool = False
    weight: float = 1


def get(name: str) -> Season:
    if season := Season.objects.filter(key=names.key_of(name)).first():
        return season
    near = names.suggestion(name, Season.objects.values_list("name", flat=True))
    raise NotFound(f"There is no season called {names.tidy(name)[:100]!r}.{near}")


def lock(season: Season) -> Season:
    """Reloads the season, inside `atomic_change`, which keeps it so. Refuses if it is closed."""
    reload(season, f"{season} has been deleted.")
    if season.is_closed:
        raise Refusal(f"{season} is closed, so nothing in it can change. An organiser can reopen it.")
    return season


@atomic_change()
def create(name: str, *, by: By, games: Sequence[Terms] = (), demo: bool = False, **settings: Any) -> Season:
    """`settings` are the season's fields, as listed in `SETTINGS`."""
    require(by, "league.add_season", "create a season")
    season = Season(name=name, demo=demo, timezone=Site.current().timezone)
    apply_settings(season, settings)
    log.write(by, "add-season", f"Created {season}", season=season)
    for terms in games:
        set_game(season, terms, by=by)
    return season


@atomic_change()
def update(season: Season, *, by: By, **settings: Any) -> Season:
    require(by, "league.change_season", "change a season")
    before, old_format = _described(lock(season)), season.format
    old_dates = (season.starts_on, season.ends_on, season.timezone)
    old_deadline, old_reminder = season.move_deadline, season.reminder_before
    old_entrant_size = season.entrant_size
    apply_settings(season, settings)
    if season.entrant_size != old_entrant_size and season.enrolments.exists():
        raise Refusal(f"{season} has entrants, so its lasting teams can't begin, end or change size.")
    if season.format != old_format and season.is_paired and live_results(season).filter(table=None).exists():
        raise Refusal(f"{season} has results outside any round, so it must stay open play.")
    if old_dates != (season.starts_on, season.ends_on, season.timezone):
        _check_results_inside(season)
    for played in season.games.all():
        _check_playable(played)
    if (old_deadline, old_reminder) != (season.move_deadline, season.reminder_before):
        hooks.clock_changed.send(Season, season=season, restart=old_deadline != season.move_deadline)
    if (after := _described(season)) != before:
        log.write(by, "change-season", f"Changed {season}", before=before, after=after, season=season)
    return season


def terms(season: Season, game: str = "", round_number: int | None = None) -> Terms:
    """The terms of one of the season's games in a round, by default the current one. Refuses any other game."""
    played = list(season.games.select_related("card_set"))
    game = games.identify(game) if game else ""
    if not played:
        return Terms(game)
    chosen = [row for row in played if row.game == game or not game]
    if len(chosen) != 1:
        titles = games.titles()
        listed = listing(titles.get(row.game, row.game) for row in played)
        way_out = f"not {titles.get(game, game)}. Add that game to the season first" if game else "so name the game"
        raise Refusal(f"{season} plays {listed}, {way_out}.")
    row = chosen[0]
    number = max(rounds_published(season), 1) if round_number is None else round_number
    switch = row.switches.filter(from_round__lte=number).last()
    return Terms(row.game, row.options, row.house_rules, (switch or row).card_set, row.lowest_wins, row.weight)


def table_sizes(season: Season, game: str, sizes: range | None = None, round_number: int | None = None) -> list[int]:
    """Those of the season's table sizes, or of the given ones, that suit the game in a round, by default the next."""
    agreed = terms(season, game, round_number or rounds_published(season) + 1) if game else Terms("")
    sizes = sizes or range(season.smallest_table, season.largest_table + 1)
    return games.suitable_sizes(agreed.game, agreed.options, agreed.house_rules, agreed.card_set, sizes)


def _check_playable(row: SeasonGame) -> None:
    """Refuses terms that don't suit the season's tables, with any card set that is still to be played."""
    season, following = row.season, rounds_published(row.season) + 1
    numbers = [following, *row.switches.filter(from_round__gt=following).values_list("from_round", flat=True)]
    in_use = [terms(season, row.game, number).card_set for number in numbers]
    if not season.is_paired:
        in_use.append(terms(season, row.game).card_set)
    waiting = Table.objects.filter(round__season=season, round__game=row.game, round__published_at__isnull=False)
    in_use += [table.card_set for table in waiting.exclude(results__in=live_results(season)).select_related("card_set")]
    sizes = range(season.smallest_table, season.largest_table + 1)
    for card_set in dict.fromkeys(in_use):
        try:
            games.suitable_sizes(row.game, row.options, row.house_rules, card_set, sizes)
        except Refusal as refusal:
            if len(set(in_use)) == 1:
                raise
            raise Refusal(f"{season} has tables to play with {card_set or 'the stock cards'}. {refusal}") from None


@atomic_change()
def set_game(season: Season, terms: Terms, *, by: By) -> SeasonGame:
    """Adds a game, or changes its terms for what is still to be played."""
    require(by, "league.change_season", "change a season")
    lock(season)
    game = games.remember(terms.game)
    options, house_rules = games.checked_settings(game, terms.options, terms.house_rules)
    _check_card_set(terms.card_set, game)
    old = season.games.filter(game=game).first()
    if not 0 <= checked_number(terms.weight, "A game's weight") <= HEAVIEST_GAME:
        raise Refusal(f"A game's weight must be from 0 to {HEAVIEST_GAME:,}.")
    fixed = {"options": options, "house_rules": house_rules, "card_set": terms.card_set, "weight": terms.weight}
    row, _ = season.games.update_or_create(game=game, defaults={**fixed, "lowest_wins": terms.lowest_wins})
    _check_playable(row)
    if terms.lowest_wins != bool(old and old.lowest_wins):
        score_order.remember(game, terms.lowest_wins)
    before, after = _described_game(old) if old else None, _described_game(row)
    if before != after:
        text = f"Changed the terms of {game} in {season}" if old else f"Added {game} to {season}"
        log.write(by, "season-game", text, before=before, after=after, season=season)
    return row


@atomic_change()
def remove_game(season: Season, game: str, *, by: By) -> None:
    require(by, "league.change_season", "change a season")
    lock(season)
    if live_results(season).filter(game=game).exists() or season.rounds.filter(game=game).exists():
        raise Refusal(f"{game} has rounds or results in {season}, so it must stay.")
    season.games.filter(game=game).delete()
    log.write(by, "season-game", f"Took {game} out of {season}", season=season)


@atomic_change()
def switch_cards(season: Season, game: str, card_set: CardSet | None, from_round: int, *, by: By) -> None:
    require(by, "league.change_season", "change a season")
    row = lock(season).games.filter(game=terms(season, game).game).first()
    if row is None:
        raise Refusal(f"Add the game to {season} before you choose its cards.")
    _check_card_set(card_set, row.game)
    check_future_round(season, from_round)
    row.switches.update_or_create(from_round=from_round, defaults={"card_set": card_set})
    _check_playable(row)
    text = f"Switched {row.game} to {card_set or 'the stock cards'} from round {from_round}"
    log.write(by, "switch-cards", text, season=season)


@atomic_change()
def close(season: Season, *, by: By) -> None:
    require(by, "league.change_season", "close a season")
    if waiting := unsettled(lock(season)).first():
        raise Refusal(f"{waiting} ({waiting.summary}) is unconfirmed or disputed. Settle it before you close {season}.")
    hooks.closing_season.send(Season, season=season)
    for draft in season.rounds.filter(published_at=None):
        drop_round(draft)
    season.closed_at = timezone.now()
    season.save()
    log.write(by, "close", f"Closed {season}", season=season)


@atomic_change()
def reopen(season: Season, *, by: By, reason: str) -> None:
    require(by, "league.change_season", "reopen a season")
    reason = checked_text(reason, "reason", needed_to="reopen a season")
    if not Season.objects.filter(pk=season.pk).exclude(closed_at=None).update(closed_at=None):
        raise Refusal(f"{season} isn't closed.")
    season.closed_at = None
    log.write(by, "reopen", f"Reopened {season}", reason=reason, season=season)


@atomic_change()
def delete(season: Season, *, by: By, with_results: bool = False) -> None:
    require(by, "league.delete_season", "delete a season")
    if not with_results:
        if live_results(lock(season)).exists():
            raise Refusal(f"{season} has results, so it can't be deleted. Close it instead.")
        hooks.closing_season.send(Season, season=season)
    ratings.outdate_results(season.results.all())
    season.results.all().delete()
    log.write(by, "delete-season", f"Deleted {season}")
    season.delete()


def rounds_published(season: Season) -> int:
    return season.rounds.exclude(published_at=None).count()


def unsettled(season: Season | None = None) -> QuerySet[Result]:
    """Reports that await confirmation, and disputed results."""
    pending = Result.everything.filter(status=Result.Status.PENDING).values("pk")
    disputed = Result.everything.filter(disputed=True).values("pk")
    results = Result.objects.filter(pk__in=pending.order_by().union(disputed.order_by()))
    return results.filter(season=season) if season else results


def drop_round(round: Round) -> None:
    if round.is_published:
        hooks.round_changed.send(Round, round=round)
    round.byes.exclude(kind=Bye.Kind.REQUESTED).delete()
    round.delete()


def live_results(season: Season) -> QuerySet[Result]:
    return season.results.exclude(status=Result.Status.VOID)


def check_future_round(season: Season, number: int) -> None:
    first, last = rounds_published(season) + 1, season.planned_rounds or MOST_ROUNDS
    if number < first:
        raise Refusal(f"Round {number} can't be changed like this: the next round to be published is {first}.")
    if number > max(first, last):
        raise Refusal(f"{season} has no round {number}: its last is round {last}.")


def _check_card_set(card_set: CardSet | None, game: str) -> None:
    found = games.plugin(game) if card_set else None
    if card_set and card_set.game != (found.id if found else game):
        raise Refusal(f"The card set {card_set} is for {card_set.game}, not for {game}.")
    if card_set and card_set.published_at is None:
        raise Refusal(f"The card set {card_set} is still a draft. Publish it first.")


def _check_results_inside(season: Season) -> None:
    times = live_results(season).filter(online=False).order_by("played_at").values_list("played_at", flat=True)
    for played_at in filter(None, (times.first(), times.last())):
        day = played_at.astimezone(season.zone).date()
        if not (season.starts_on or day) <= day <= (season.ends_on or day):
            raise Refusal(f"{season} has a result on {day}, which these dates leave out.")


def apply_settings(season: Season, settings: Mapping[str, Any], *, restoring: bool = False) -> None:
    """A season that is being restored may need plugins that aren't installed."""
    if unknown := set(settings) - set(SETTINGS):
        raise TypeError(f"A season has no setting called {min(unknown)}.")
    new = [setting for setting, value in settings.items() if value != getattr(season, setting) and not restoring]
    for setting, value in settings.items():
        setattr(season, setting, value)
    season.name, season.timezone = names.checked(season.name, "season"), accounts.checked_zone(season.timezone)
    season.tiebreaks = list(dict.fromkeys(season.tiebreaks))
    season.points_formula = _tidy_formula(season.points_formula)
    season.columns = [
        {"label": names.tidy(one["label"]), "formula": _tidy_formula(one["formula"]), "lowest": bool(one.get("lowest"))}
        for one in season.columns
    ]
    season_checks.check(season, new)
    try:
        season.save()
    except IntegrityError:
        raise Refusal(f"There is already a season called {season.name}. Choose another name.") from None


def _tidy_formula(formula: str) -> str:
    return names.tidy(checked_text(formula, "formula"))


def _described(season: Season) -> dict[str, str]:
    def shown(value: object) -> str:
        if isinstance(value, dict):
            return f"{value['label']} = {value['formula']}{' (lowest first)' * value['lowest']}"
        if isinstance(value, list):
            return ("; " if value and isinstance(value[0], list) else ", ").join(map(shown, value))
        if isinstance(value, int | float) and not isinstance(value, bool):
            return names.figure(value)
        return "" if value is None else str(value)

    values = {**vars(season), "tiebreaks": [tiebreak_column(name).label for name in season.tiebreaks]}
    fields = (field for field in Season._meta.fields if field.name in SETTINGS)
    return {str(field.verbose_name): shown(values[field.name]) for field in fields}


def _described_game(row: SeasonGame) -> dict[str, str]:
    return {
        "options": options_in_words(dict(sorted(row.options.items()))),
        "house rules": ", ".join(row.house_rules),
        "cards": str(row.card_set or ""),
        "lowest wins": "yes" * row.lowest_wins,
        "weight": names.figure(row.weight),
    }
