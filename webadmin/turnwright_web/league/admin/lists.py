"""The searchable lists of seasons, results, players and actions."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.contrib.auth.models import User
from django.db.models import Count, Exists, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator
from django.utils.timezone import localtime

from turnwright_web.common import log, names
from turnwright_web.common.models import Action
from turnwright_web.common.parsing import parse_int

from ..admin_site import url_of
from ..models import Alias, Enrolment, Participant, Player, Result, Season
from ..roles import Role
from ..services import games, seasons
from ..templatetags.league import day, result_tag
from .pages import is_organiser
from .site import ListAdmin

_MOST_WORDS, _FEW_PLAYERS, _LONGEST_LINE = 8, 100, 1000


def _count(rows: QuerySet[Any], field: str) -> Subquery:
    """Counts for each listed row only, where a join would count for all."""
    counted = rows.filter(**{field: OuterRef("pk")}).order_by().values(field).annotate(count=Count("pk"))
    return Subquery(counted.values("count"), output_field=IntegerField())


def _named(word: str) -> QuerySet[Player]:
    key = names.key_of(word)
    aliased = Alias.objects.filter(key__contains=key).values("player")
    merged = Player.everything.filter(key__contains=key).values("merged_into")
    return Player.everything.filter(Q(key__contains=key) | Q(pk__in=aliased) | Q(pk__in=merged)).order_by()


class SeasonFilter(admin.SimpleListFilter):
    title = parameter_name = "season"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(pk), name) for pk, name in Season.objects.values_list("pk", "name")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(season=parse_int(self.value()) or 0) if self.value() else queryset


class GameFilter(admin.SimpleListFilter):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(games.titles().items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(game=str(self.value()).replace("\0", "")) if self.value() else queryset


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("unsettled", "To settle"), ("confirmed", "Confirmed"), ("void", "Void"), ("online", "Played online")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        states = {
            "unsettled": Q(pk__in=seasons.unsettled().values("pk")),
            "confirmed": Q(status=Result.Status.CONFIRMED),
            "void": Q(status=Result.Status.VOID),
            "online": Q(online=True),
        }
        return queryset.filter(states.get(str(self.value()), Q()))


@admin.register(Season)
class SeasonAdmin(ListAdmin[Season]):
    list_display = ["name", "format", "players", "starts_on", "state"]
    list_filter = ["format"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        return Season.objects.annotate(entries=_count(Enrolment.objects.all(), "season"))

    def players(self, season: Any) -> int:
        return season.entries or 0

    def state(self, season: Season) -> str:
        tone, state = ("", "Closed") if season.is_closed else ("good", "Open")
        return format_html('<span class="tag {}">{}</span>', tone, state + ", demo" * season.demo)


class ResultList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        titles = games.titles()
        for result in self.result_list:
            result.title = titles.get(result.game, result.game)


@admin.register(Result)
class ResultAdmin(ListAdmin[Result]):
    list_display = ["places", "title", "day", "season", "state"]
    list_filter = [StateFilter, SeasonFilter, GameFilter]
    list_select_related = ()
    search_fields = ["game"]
    search_help_text = "Players, games, words of a note, or a result's number."
    sortable_by = ["day"]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ResultList

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return Result.objects.prefetch_related("participants", "season")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Result], search_term: str
    ) -> tuple[QuerySet[Result], bool]:
        phrase, titles = names.key_of(search_term), games.titles() if search_term else {}
        for word in [phrase] if phrase and _named(phrase).exists() else phrase.split()[:_MOST_WORDS]:
            named = _named(word)
            theirs = Participant.objects.filter(player__in=named).order_by()
            # A few players' results are quickest found from the players, and many players' from the results.
            is_few = named.count() <= _FEW_PLAYERS
            took_part = Q(pk__in=theirs.values("result")) if is_few else Exists(theirs.filter(result=OuterRef("pk")))
            played = [game for game, title in titles.items() if word in f"{game} {title}".casefold()]
            queryset = queryset.filter(
                Q(game__in=played) | took_part | Q(note__icontains=word) | Q(pk=parse_int(word) or 0)
            )
        return queryset, False

    def places(self, result: Result) -> str:
        return result.summary

    @admin.display(description="game")
    def title(self, result: Any) -> str:
        return str(result.title)

    @admin.display(description="played", ordering="played_at")
    def day(self, result: Result) -> str:
        return day(result)

    def state(self, result: Result) -> str:
        return result_tag(result)


@admin.register(Player)
class PlayerAdmin(ListAdmin[Player]):
    search_fields = ["name"]
    search_help_text = "Any part of a name or an alias."

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return ["player", "other_names", "results", *(["email", "user"] if is_organiser(request) else [])]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets any visitor filter by any of the model's own fields, which would spell out e-mail addresses.
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        counted = Player.objects.annotate(played=_count(Participant.objects.all(), "player"))
        return counted.select_related("user").prefetch_related("aliases", "duplicates")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return queryset.filter(pk__in=_named(search_term)) if search_term else queryset, False

    @admin.display(ordering="key")
    def player(self, player: Player) -> str:
        return player.name

    def other_names(self, player: Player) -> str:
        return ", ".join(map(str, [*player.aliases.all(), *player.duplicates.all()]))

    @admin.display(ordering="played")
    def results(self, player: Any) -> int:
        return player.played or 0


class ActionList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        for line in log.read(self.result_list):
            line.action.line = line  # type: ignore[attr-defined]


@admin.register(Action)
class ActionAdmin(ListAdmin[Action]):
    role = Role.ORGANISER
    heading = "Log"
    list_display = ["when", "who", "what", "reason"]
    list_display_links = None
    list_filter = [SeasonFilter]
    search_fields = ["text", "reason"]
    sortable_by = ()

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ActionList

    def get_queryset(self, request: HttpRequest) -> QuerySet[Action]:
        return Action.objects.select_related("user", "actor")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Action], search_term: str
    ) -> tuple[QuerySet[Action], bool]:
        if not (word := names.key_of(search_term)):
            return queryset, False
        named = _named(word)
        named = Player.everything.filter(Q(pk__in=named) | Q(merged_into__in=named)).order_by()
        theirs = Participant.objects.filter(player__in=named).order_by().values("result")
        logins = User.objects.filter(username__icontains=word)
        about = Q(player__in=named) | Q(actor__in=named) | Q(result__in=theirs) | Q(user__in=logins)
        about |= log.mentioning(named) | log.mentioning(logins)
        return queryset.filter(about | Q(text__icontains=word) | Q(reason__icontains=word)), False

    def when(self, action: Action) -> str:
        return f"{localtime(action.at):%Y-%m-%d %H:%M}"

    def who(self, action: Any) -> str:
        return str(action.line.who)

    def what(self, action: Any) -> str:
        line = action.line
        url = url_of("league_result_change", action.result_id) if action.result_id else ""
        text = Truncator(line.text).chars(_LONGEST_LINE)
        text = format_html('<a href="{}">{}</a>', url, text) if url else text
        return format_html("{}{}", text, format_html_join("", '<div class="muted">{}</div>', zip(line.changes)))
