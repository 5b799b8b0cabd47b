"""Pairing a round, editing and publishing it, and printing it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from turnwright.host import Refusal, listing
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.questions import Question, ask

from .. import hooks
from ..actors import player_of
from ..admin_site import url_of
from ..models import Bye, Enrolment, Player, Result, Round, Season, Seat, Table
from ..roles import Role
from ..services import games, playoffs, rounds, seasons, seating, tables
from .forms.fields import GameField
from .pages import done, found, is_organiser, page, paged, posted, who
from .seasons import get_season, season_form
from .site import routed

_FLAG_LABELS = {"rematch": "Rematch", "repeat-partner": "Partners again", "second-bye": "Second bye"}
# Columns and type size in points for up to so many lines, so that pairings fit one sheet of A4 or Letter.
_PRINT_LAYOUTS = ((24, 1, 14), (64, 2, 11), (144, 3, 8), (280, 4, 6), (520, 6, 4))


class Seated(NamedTuple):
    pk: int
    name: str


@dataclass
class TableCard:
    table: Table
    sides: list[list[Seated]]
    flags: list[tuple[str, str]]
    result: Result | None = None
    match: hooks.TableMatch | None = None
    is_mine: bool = False

    @property
    def is_started(self) -> bool:
        return bool(self.result or (self.match and self.match.has_move))


class PairForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    game = GameField(required=False)
    team_size = forms.IntegerField(label="Players in a team", min_value=1, max_value=seasons.LARGEST_TABLE // 2)

    def __init__(self, data: Any, season: Season) -> None:
        published, titles = seasons.rounds_published(season), games.titles()
        draft = season.rounds.filter(published_at=None).first()
        played = list(season.games.values_list("game", flat=True))
        in_turn = played[published % len(played)] if played else ""
        initial = {"number": published + 1, "game": draft.game if draft else in_turn}
        super().__init__(data, initial={**initial, "team_size": (draft or season).team_size})
        if played:
            widget = forms.HiddenInput if len(played) == 1 else forms.Select
            self.fields["game"] = forms.ChoiceField(choices=[(game, titles[game]) for game in played], widget=widget)
        if season.largest_table < 4 or hasattr(season, "playoff"):
            self.fields["team_size"].widget = forms.HiddenInput()
        self.absent = set(draft.absent if draft else ())


@routed("season/<pk>/pair/", "season_pair")
def pair(request: HttpRequest, pk: str) -> HttpResponse:
    season = get_season(pk)
    form, is_playoff = PairForm(posted(request), season), hasattr(season, "playoff")
    number = form.initial["number"]
    excused = season.byes.filter(round_number=number, kind=Bye.Kind.REQUESTED).select_related("player")
    entries = Enrolment.objects.filter(season=season, withdrawn_after=None, player__name_removed=False)
    entries = entries.exclude(player__in=excused.values("player"))
    entrants = [] if is_playoff else list(entries.order_by("player__key").values_list("player", "player__name"))
    if form.is_bound:
        form.absent = {pk for pk, _ in entrants} - set(map(parse_int, request.POST.getlist("here")))

    def act(typed: dict[str, Any]) -> HttpResponse:
        absent = Player.objects.in_bulk(form.absent).values()
        return redirect(url_of("league_round", rounds.pair(season, by=who(request), absent=absent, **typed).round.pk))

    stages = playoffs.bracket(season)
    is_replay = bool(stages) and any(heat.is_tied for heat in stages[-1].deciding)
    context = {
        "entrants": [(pk, name, pk not in form.absent) for pk, name in entrants],
        "excused": [bye.player for bye in excused],
        "warnings": rounds.loose_ends(season),
        "games": {} if season.games.exists() else games.choices(),
        "submit": "Seat the replay" if is_replay else "Pair the round",
    }
    title = "Replay a tied table" if is_replay else f"Pair round {number}"
    return season_form(request, season, title, form, act, "league/pair.html", **context)


@routed("season/round/<pk>/", "round", Role.PLAYER)
def show(request: HttpRequest, pk: str) -> HttpResponse:
    round = _round(request, pk)
    season, cards = round.season, _cards(round)
    editable = is_organiser(request) and not season.is_closed
    bye_notes = _add_flags(round, cards) if editable else {}
    shown = paged(request, cards)
    _add_progress(list(shown), player_of(who(request)))
    byes = season.byes.filter(round_number=round.number).select_related("player")
    is_draft = not round.is_published
    return page(
        request,
        "league/round.html",
        str(round),
        season=season,
        round=round,
        game=games.titles().get(round.game, ""),
        card_set=seasons.terms(season, round.game, round.number).card_set if is_draft else _card_set(cards),
        cards=shown,
        numbers=[card.table.number for card in cards],
        byes=[(bye, bye_notes.get(bye.player_id, "")) for bye in byes],
        unseated=[] if round.playoff else rounds.unseated(round),
        editable=editable,
        can_go_online=editable and bool(round.game) and games.plugin(round.game) is not None,
        all_online=all(card.table.online for card in cards),
        problems=rounds.problems(round) if is_draft else [],
        odd_tables=rounds.odd_tables(round) if editable else [],
        warnings=rounds.loose_ends(season) if is_draft else [],
        is_stale=rounds.is_stale(round),
        is_last=season.rounds.last() == round,
        is_started=any(card.is_started for card in shown),
        is_complete=not is_draft and not tables.unplayed(season).filter(round=round).exists(),
    )


@routed("season/round/<pk>/print/", "round_print", Role.PLAYER)
def print_round(request: HttpRequest, pk: str) -> HttpResponse:
    round = _round(request, pk)
    cards = _cards(round)
    lines = [(card.table.number, " – ".join(" & ".join(s.name for s in side) for side in card.sides)) for card in cards]
    resting = [bye.player for bye in round.season.byes.filter(round_number=round.number).select_related("player")]
    needed = sum(-(-len(text) // 36) for _, text in lines) + len(resting) // 3
    columns, size = next((layout[1:] for layout in _PRINT_LAYOUTS if needed <= layout[0]), _PRINT_LAYOUTS[-1][1:])
    context = {"lines": lines, "resting": listing(resting) if resting else "", "columns": columns, "size": size}
    game = games.titles().get(round.game, "")
    return page(request, "league/round_print.html", f"{round.season}: {round}", round=round, game=game, **context)


@routed("season/round/<pk>/edit/", "round_edit")
@require_POST
def edit(request: HttpRequest, pk: str) -> HttpResponse:
    round, by, asked = found(Round.objects.all(), pk), who(request), request.POST
    ticked = list(Player.objects.in_bulk(filter(None, map(parse_int, asked.getlist("player")))).values())
    if "swap" in asked:
        if len(ticked) != 2:
            raise Refusal("Tick exactly two players to swap.")
        seating.swap(round, ticked[0], ticked[1], by=by)
        message = f"Swapped {listing(ticked)}."
    elif "move" in asked:
        _confirming_sizes(request, partial(seating.move, round, ticked, asked.get("to", ""), by=by))
        message = f"Moved {listing(ticked)}."
    else:
        online = "online" in asked
        table = found(round.tables.all(), asked.get("online" if online else "offline"))
        tables.set_online(table, online, by=by)
        message = f"Table {table.number} is played {'online' if online else 'in person'}."
    messages.success(request, message)
    return redirect(f"{url_of('league_round', pk)}?page={parse_int(asked.get('page')) or 1}")


@routed("season/round/<pk>/publish/", "round_publish")
@require_POST
def publish(request: HttpRequest, pk: str) -> HttpResponse:
    round = Round.objects.filter(pk=parse_int(pk) or 0).first()
    if round is None:
        raise Refusal("That draft has been replaced or discarded. Open the season to see the current one.")
    if "discard" in request.POST:
        rounds.discard(round, by=who(request))
        return done(request, "Discarded the draft.", "league_season_change", round.season_id)
    if "unpublish" in request.POST:
        rounds.unpublish(round, by=who(request))
        return done(request, f"{round} is a draft again.", "league_round", pk)
    if "again" in request.POST:
        round = rounds.pair(round.season, by=who(request), number=round.number, again=True).round
        return done(request, f"Paired round {round.number} afresh.", "league_round", round.pk)
    online = True if "online" in request.POST else None
    _confirming_sizes(request, partial(rounds.publish, round, by=who(request), online=online))
    return done(request, f"{round} is published.", "league_round", pk)


@atomic_change()
def _confirming_sizes(request: HttpRequest, change: Callable[..., object]) -> None:
    try:
        change()
    except rounds.OddTables as odd:
        ask(request, Question(odd.warnings))
        change(any_size=True)


def _round(request: HttpRequest, pk: str) -> Round:
    visible: QuerySet[Round] = Round.objects.filter(season__in=Season.objects.all()).select_related("season")
    return found(visible if is_organiser(request) else visible.exclude(published_at=None), pk)


def _cards(round: Round) -> list[TableCard]:
    seats = defaultdict(list)
    rows = Seat.objects.filter(table__round=round).order_by("side", "position")
    for table, side, player, name in rows.values_list("table", "side", "player", "player__name"):
        seats[table].append((side, Seated(player, name)))
    return [
        TableCard(table, [[seat for _, seat in side] for _, side in groupby(seats[table.pk], lambda row: row[0])], [])
        for table in round.tables.all()
        if seats[table.pk]
    ]


def _card_set(cards: list[TableCard]) -> object:
    return cards[0].table.card_set if cards else None


def _add_flags(round: Round, cards: list[TableCard]) -> dict[int, str]:
    """Puts each flag on its table, and returns those of the byes by player."""
    bye_notes = {}
    for flag in rounds.flags(round):
        label = _FLAG_LABELS.get(flag.kind)
        if flag.table is None:
            bye_notes[flag.players[0]] = f"{label}: {flag.note}" if label else flag.note
            continue
        card = cards[flag.table]
        named = listing(seat.name for side in card.sides for seat in side if seat.pk in flag.players)
        card.flags.append(("warn", f"{label}: {named} {flag.note}") if label else ("", f"{named} {flag.note}"))
    return bye_notes


def _add_progress(cards: list[TableCard], me: Player | None) -> None:
    ids = [card.table.pk for card in cards]
    played = Result.objects.filter(table__in=ids).exclude(status=Result.Status.VOID)
    results = {result.table_id: result for result in played.prefetch_related("participants")}
    matches = hooks.online_tables.matches(ids)
    for card in cards:
        card.result, card.match = results.get(card.table.pk), matches.get(card.table.pk)
        card.is_mine = me is not None and any(seat.pk == me.pk for side in card.sides for seat in side)
