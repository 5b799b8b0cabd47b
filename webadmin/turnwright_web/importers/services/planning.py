"""What importing a file would do to this league. Planning writes nothing, so it is also the preview."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cache
from typing import Any, NamedTuple

from django.utils import timezone

from turnwright.host import Refusal, listing, plural
from turnwright_web.common.lookalikes import lookalikes
from turnwright_web.league.entries import places_contradict_scores
from turnwright_web.league.models import Player, Result, Season
from turnwright_web.league.services import batches, games, players, results, score_order

from ..models import Import
from ..reading.archive import ArchivedPlayer, ArchivedSeason
from ..reading.exported import unguarded
from ..reading.files import read
from ..reading.plays import Answer, Choices, Guest, Member, Play, Reading, Skipped, Unclear, quoted
from ..reading.roster import Roster, is_roster, read_roster
from . import changes, duplicates, memory, offers
from .admission import Admission
from .duplicates import name_key

GUEST = "?"
_PARTICULARS = re.compile(r"“.*?”|\d+|^.*(?= has no score| is listed | is in none )")
STATUSES = {"changed": "Changed", "movable": "Here, without a season", "new": "New", "here": "Already here"}
ACTIONS = {"add": "Add as new", "skip": "Leave out", "correct": "Correct it", "move": "Move it"}


@dataclass(frozen=True)
class Request:
    choices: Choices = field(default_factory=Choices)
    season: Season | None = None
    matches: Mapping[str, str] = field(default_factory=dict)
    """For a name in the file, the name to use instead, or `GUEST`."""
    roster: bool = False
    drop_stray_matches: bool = False
    """Pass over a match for a name that isn't in the file, instead of refusing it."""
    decisions: Mapping[str, str] = field(default_factory=dict)
    """For a play's number, one of `ACTIONS`."""
    accept_changes: bool = False
    move: bool = False
    """Put results that are here without a season into this one."""
    afresh: bool = False
    """Pass over what is remembered for the sheet."""


class Row(NamedTuple):
    """One play of the file: how it compares with the league, and what the import does with it."""

    play: Play
    status: str
    action: str
    stored: int | None = None
    """The id of the result that it is, or that it would correct."""
    fingerprint: str = ""
    lacks_season: bool = False
    """Whether the import has a season, and the stored result has none."""

    @property
    def actions(self) -> dict[str, str]:
        """Those that can be chosen."""
        possible = {"changed": "correct", "movable": "move"}.get(self.status)
        return {action: label for action, label in ACTIONS.items() if action in ("add", "skip", possible)}


@dataclass
class Plan:
    reading: Reading
    season: Season | None
    plays: list[Play] = field(default_factory=list)
    """The new ones, in order of entry. Each has the stored name of its game and of its season."""
    fingerprints: list[str] = field(default_factory=list)
    duplicates: int = 0
    rows: list[Row] = field(default_factory=list)
    headings: str = ""
    """The hash of the sheet's headings."""
    to_remember: dict[str, Any] = field(default_factory=dict)
    is_recalled: bool = False
    """Whether remembered choices were used."""
    choices: Choices = field(default_factory=Choices)
    people: dict[str, ArchivedPlayer] = field(default_factory=dict)
    """Everyone whom the import brings or uses, by the key of their name."""
    new_players: list[str] = field(default_factory=list)
    new_games: list[str] = field(default_factory=list)
    new_seasons: list[ArchivedSeason] = field(default_factory=list)
    game_names: dict[str, str] = field(default_factory=dict)
    renamed: dict[str, str] = field(default_factory=dict)
    """The matches, from the key of the file's name to the name used."""
    similar: dict[str, list[str]] = field(default_factory=dict)
    is_roster: bool = False
    record: Import | None = None
    """Set once the plan is saved, if anything was written."""

    def person(self, name: str) -> str:
        return name_key(self.renamed.get(name_key(name), name))

    @property
    def is_empty(self) -> bool:
        return not (self.plays or self.people or self.new_seasons)

    @property
    def has_failed(self) -> bool:
        """Whether every row was skipped."""
        return bool(self.reading.skipped) and self.is_empty and not self.rows and not self.duplicates

    @property
    def used_plays(self) -> list[Play]:
        """Those that are added, corrected or moved."""
        return [row.play for row in self.rows if row.action != "skip"]

    def rows_to(self, action: str) -> list[Row]:
        return [row for row in self.rows if row.action == action]

    @property
    def moved_rows(self) -> list[Row]:
        """A corrected row goes into the season, as a new one does."""
        return [row for row in self.rows if row.lacks_season and row.action in ("move", "correct")]

    def offered(self, status: str) -> list[Row]:
        """The corrections or moves that haven't been accepted."""
        return [row for row in self.rows if row.status == status and row.action == "skip"]

    @property
    def reasons(self) -> list[tuple[Skipped, int]]:
        """The first row that was skipped for each kind of reason, with the number of such rows."""
        kinds: dict[str, list[Skipped]] = {}
        for skipped in self.reading.skipped:
            kinds.setdefault(_PARTICULARS.sub("", skipped.why), []).append(skipped)
        return [(rows[0], len(rows)) for rows in kinds.values()]

    @property
    def imported(self) -> int:
        return len(self.people) - self.duplicates if self.is_roster else len(self.plays)

    @property
    def amount(self) -> str:
        return plural(self.imported, "player" if self.is_roster else "result")

    @property
    def counts(self) -> str:
        revised = {"corrected": self.rows_to("correct"), "moved": self.moved_rows}
        more = "".join(f", {len(rows)} {done}" for done, rows in revised.items() if rows)
        return f"{self.amount}; {self.duplicates} already there, {len(self.reading.skipped)} skipped{more}"

    @property
    def summary(self) -> dict[str, Any]:
        return {
            "imported": self.imported,
            "duplicates": self.duplicates,
            "skipped": [skipped._asdict() for skipped in self.reading.skipped],
            "new_players": self.new_players,
            "new_games": self.new_games,
            "new_seasons": [season.name for season in self.new_seasons],
            "similar_names": self.similar,
            "read_as": self.reading.facts,
            "notes": self.reading.notes,
            "changed": [row.play.where for row in self.offered("changed")],
            "movable": len(self.offered("movable")),
            "corrected": len(self.rows_to("correct")),
            "moved": len(self.moved_rows),
            "remembered": self.is_recalled,
        }


def player_names(play: Play) -> list[str]:
    return [one for side in play.sides for one in side.members if isinstance(one, str)]


def plan(data: bytes, request: Request) -> Plan:
    season = request.season
    if season and season.is_closed:
        raise Refusal(f"{season} is closed, so nothing can be imported into it. An organiser can reopen it.")
    if request.roster:
        return _plan_roster(read_roster(data, request.choices.encoding), request)
    sheet = memory.SheetMemory(data)
    if request.afresh:
        sheet.forget()
    recalled = sheet.recalled(request.choices)
    if season and season.games.exists() and not season.games.filter(game=recalled.get("game", "")).exists():
        recalled.pop("game", None)
    while True:
        chosen = replace(request, choices=replace(request.choices, **recalled))
        choices = memory.with_known_players(_with_season_rules(chosen))
        try:
            reading = read(data, choices)
        except Unclear as unclear:
            if unclear.choice == "columns" and len(unclear.reading.columns) < 8 and is_roster(data):
                return _plan_roster(read_roster(data, choices.encoding), request)
            if not (answer := _remembered_answer(sheet, unclear.choice, choices)):
                raise offers.Question(unclear, offers.working_readings(data, choices, unclear)) from None
        else:
            if not (answer := reading.code_pages and _remembered_answer(sheet, "encoding", choices)):
                break
        recalled |= answer
    is_sheet = "Layout" in reading.facts
    if recalled and is_sheet:
        told = listing(name.replace("_", " ") for name in recalled)
        reading.notes.insert(0, f"Remembered from the last sheet with these headings: {told}.")
    made = _Planner(reading, chosen, sheet.headings if is_sheet else "", bool(request.choices.game)).plan()
    made.is_recalled, made.choices = bool(recalled), chosen.choices
    named = replace(chosen.choices, game=chosen.choices.game and choices.game)
    made.to_remember = sheet.to_remember(named, reading.facts.get("Sheet", ""), reading.chosen_columns)
    return made


def _remembered_answer(sheet: memory.SheetMemory, choice: str, choices: Choices) -> Answer:
    return {} if getattr(choices, choice) else sheet.answer_to(choice)


def _with_season_rules(request: Request) -> Choices:
    choices = request.choices
    played = list(request.season.games.all()) if request.season else []
    lowest = {name_key(name) for both in score_order.lowest_games(request.season).items() for name in both}
    default = played[0].game if len(played) == 1 else ""
    return replace(
        choices, game=games.identify(choices.game) if choices.game else default, lowest_games=frozenset(lowest)
    )


def _plan_roster(roster: Roster, request: Request) -> Plan:
    made = Plan(roster.reading, request.season, is_roster=True)
    known = players.directory()
    made.renamed = _renamed(request, {name_key(name) for _, name, _ in roster.people})
    admission = request.season and Admission(request.season)
    for where, written, email in roster.people:
        name = made.renamed.get(name_key(written), written)
        try:
            email = players.checked_email(unguarded(email)[:255])
        except Refusal:
            made.reading.skipped.append(Skipped(where, f"{quoted(email)} isn't an e-mail address"))
            continue
        if name == GUEST:
            made.reading.skipped.append(Skipped(where, "a guest isn't on the roster"))
            continue
        if admission and (why := admission.reason_not_to_enrol(name, known)):
            made.reading.skipped.append(Skipped(where, why))
            continue
        made.people[name_key(name)] = ArchivedPlayer(
            name=name, email=email[:254], aliases=[written] * (written != name)
        )
        if player := known.get(name_key(name)):
            made.duplicates += 1
            if email and player.email and email.lower() != player.email.lower():
                made.reading.notes.append(f"{player} keeps the address {player.email}, not {email}.")
    _find_new_players(made, known)
    return made


def _renamed(request: Request, in_file: set[str]) -> dict[str, str]:
    renamed = {}
    for written, meant in request.matches.items():
        if name_key(written) not in in_file:
            if request.drop_stray_matches:
                continue
            raise Refusal(f"The file has no player called {quoted(written)}, so that name can't be matched.")
        if name_key(written) != name_key(meant):
            renamed[name_key(written)] = GUEST if meant.strip() == GUEST else players.checked_name(meant)
    for key in renamed:
        for _ in renamed:
            renamed[key] = renamed.get(name_key(renamed[key]), renamed[key])
        if name_key(renamed[key]) in renamed:
            raise Refusal(f"{renamed[key]} is matched in a circle. Match every spelling to the one that stays.")
    return renamed


def _find_new_players(made: Plan, known: dict[str, Player]) -> None:
    made.new_players = [person.name for key, person in made.people.items() if key not in known]
    spelling = {key: known[key].name if key in known else person.name for key, person in made.people.items()}
    tables = ([spelling[name_key(name)] for name in player_names(play)] for play in made.plays)
    if not made.reading.players:  # A league's own export has been tidied already.
        made.similar = lookalikes(made.new_players, {player.name: None for player in known.values()}, tables)


class _Planner:
    def __init__(self, reading: Reading, request: Request, headings: str, is_game_given: bool) -> None:
        self._reading, self._request, self._is_game_given = reading, request, is_game_given
        self._made = Plan(reading, request.season, headings=headings)
        self._known = players.directory()
        self._seasons = {season.key: season for season in Season.objects.prefetch_related("games")}
        self._games_of = {key: {row.game for row in season.games.all()} for key, season in self._seasons.items()}
        self._admission = cache(Admission)
        self._written = {name_key(name): name for play in reading.plays for name in player_names(play)}
        self._made.renamed = _renamed(request, {*self._written, *(name_key(p.name) for p in reading.players)})

    def plan(self) -> Plan:
        made, reading, season = self._made, self._reading, self._request.season
        plays = self._with_games_and_seasons(reading.plays[::-1] if reading.newest_first else reading.plays)
        reading.plays = []
        undated_day, undated = _day_for_undated(season), 0
        for row in self._compared(plays):
            play = row.play
            if play.played is None and row.action == "add":
                play = play._replace(played=undated_day)
            if (row.action != "skip" or row.status == "movable") and (why := self._reason_to_skip(play)):
                if row.status != "movable":
                    reading.skipped.append(Skipped(play.where, why))
                    continue
                row = row._replace(status="here", action="skip")
            made.rows.append(row)
            if row.action == "add":
                made.plays.append(play)
                made.fingerprints.append(row.fingerprint)
                undated += row.play.played is None
            made.duplicates += row.action == "skip" and row.status != "new"
        if undated:
            reading.notes.append(
                f"With no date, {plural(undated, 'result')} will be dated {undated_day}, in file order."
            )
        if season and season.is_paired and made.plays:
            reading.notes.append(f"These results count in the table of {season}, but settle none of its pairings.")
        reading.notes += _warnings(made.plays, season)
        self._gather_people()
        used = {*games.titles(), *games.choices()} if made.plays else set()
        made.new_games = [game for game in dict.fromkeys(play.game for play in made.plays) if game not in used]
        return made

    def _compared(self, as_written: list[Play]) -> Iterator[Row]:
        request, season = self._request, self._request.season
        fingerprints = [duplicates.fingerprint(play, season.pk if season else None) for play in as_written]
        plays = [self._with_matches(play) for play in as_written] if self._made.renamed else as_written
        found = duplicates.already_stored(plays, as_written, fingerprints, self._player_id, season)
        comparison = changes.Comparison(plays, found, self._player_id, season)
        changed = comparison.changed(self._made.headings, is_game_given=self._is_game_given)
        if comparison.missing:
            gone = plural(comparison.missing, "result")
            self._reading.notes.append(f"The file lacks {gone} that an earlier version gave. Nothing is taken out.")
        loose = Result.objects.filter(season=None).exclude(status=Result.Status.VOID)
        movable = set(loose.values_list("pk", flat=True)) if season and (found or changed) else set()
        undecided = dict(request.decisions)
        for position, play in enumerate(plays):
            stored = changed.get(position) or found.get(position)
            if position in changed:
                status, action = "changed", "correct" if request.accept_changes else "skip"
            elif stored in movable:
                status, action = "movable", "move" if request.move else "skip"
            else:
                status, action = ("here", "skip") if stored else ("new", "add")
            row = Row(play, status, action, stored, fingerprints[position], lacks_season=stored in movable)
            if undecided and (decision := undecided.pop(play.number, "")):
                if decision in row.actions:
                    row = row._replace(action=decision)
                elif not request.drop_stray_matches:
                    raise Refusal(f"For {play.where}, choose {listing(row.actions, 'or')}, not {quoted(decision)}.")
            yield row
        if undecided and not request.drop_stray_matches:
            raise Refusal(f"No result in the file has the number {quoted(min(undecided))}.")

    def _with_games_and_seasons(self, plays: list[Play]) -> list[Play]:
        made, reading, season = self._made, self._reading, self._request.season
        default = _with_season_rules(self._request).game
        titles = dict.fromkeys(play.game for play in plays)
        if "" in titles and not default:
            if season and len(self._games_of[season.key]) > 1:
                unclear = Unclear(f"{season} has several games, and the file doesn't name its game.", "game")
                unclear.reading = reading
                raise unclear
            reading.notes.append(f"Results that name no game go under {quoted(games.UNNAMED)}, unless you give one.")
        if self._request.choices.game and titles and "" not in titles:
            reading.notes.append("The file names its games, so the game that you gave isn't used.")
        if not season:
            fresh = {name_key(one.name): one for one in reading.seasons if name_key(one.name) not in self._seasons}
            made.new_seasons = list(fresh.values())
        extra = [row.game for one in made.new_seasons for row in one.games]
        made.game_names = batches.game_names([*(title or default for title in titles), *extra])
        made.game_names[""] = made.game_names.get(default, "")
        season_keys = {*self._seasons, *(name_key(one.name) for one in made.new_seasons)}
        return [
            play._replace(
                game=made.game_names[play.game],
                season=season.key if season else name_key(play.season) if name_key(play.season) in season_keys else "",
            )
            for play in plays
        ]

    def _with_matches(self, play: Play) -> Play:
        def meant(one: Member) -> Member:
            name = self._made.renamed.get(name_key(one), one) if isinstance(one, str) else one
            return Guest(str(one)) if name == GUEST and name != one else name

        return play._replace(sides=tuple(side._replace(members=tuple(map(meant, side.members))) for side in play.sides))

    def _player_id(self, name: str) -> int | None:
        player = self._known.get(name_key(name))
        return player.pk if player else None

    def _reason_to_skip(self, play: Play) -> str:
        named = player_names(play)
        people = [self._player_id(one) or name_key(one) for one in named]
        if len(set(people)) < len(people):
            twice = next(person for person in people if people.count(person) > 1)
            same = [name for name, person in zip(named, people, strict=True) if person == twice]
            return f"one player would be listed twice, as {listing(same)}"
        season = self._seasons.get(play.season)
        if season is None:
            return ""
        if season.is_closed:
            return f"{season} is closed"
        if (played := self._games_of[season.key]) and play.game not in played:
            return f"{season} doesn't play {play.game}"
        if why := self._admission(season).reason_to_skip(play, self._known):
            return why
        if not (season.starts_on or season.ends_on) or play.played is None:
            return ""
        day = results.moment(play.played, season.zone).astimezone(season.zone).date()
        if not (season.starts_on or day) <= day <= (season.ends_on or day):
            return f"{day} is outside the dates of {season}"
        return ""

    def _gather_people(self) -> None:
        made = self._made
        for person in self._reading.players:
            if (name := made.renamed.get(name_key(person.name), person.name)) != GUEST or name == person.name:
                made.people.setdefault(name_key(name), person.model_copy(update={"name": players.checked_name(name)}))
        for name in dict.fromkeys(name for play in made.used_plays for name in player_names(play)):
            made.people.setdefault(name_key(name), ArchivedPlayer(name=name))
        for key, name in made.renamed.items():
            if key in self._written and name_key(name) in made.people:
                made.people[name_key(name)].aliases.append(self._written[key])
        _find_new_players(made, self._known)


def _warnings(plays: list[Play], season: Season | None) -> Iterator[str]:
    """The warnings that the result form would give, once each for the whole file."""
    if odd := [play for play in plays if places_contradict_scores(play.sides, lowest_wins=play.lowest_wins)]:
        yield (
            f"In {plural(len(odd), 'result')} the places don't follow the scores, and the places are what will count. "
            f"The first is {odd[0].where}: {odd[0].summary}."
        )
    tomorrow = timezone.now().date() + timedelta(days=1)
    if ahead := [play for play in plays if play.played and play.played.toordinal() > tomorrow.toordinal()]:
        yield f"The day of {plural(len(ahead), 'result')} hasn't come yet. The first is {ahead[0].where}."
    if plays and hasattr(season, "playoff"):
        yield f"{season} has a play-off. If these results change its seeds, its page will offer to reseed."


def _day_for_undated(season: Season | None) -> date:
    today = timezone.now().astimezone(results.zone_of(season)).date()
    return min(max(today, season.starts_on or today), season.ends_on or date.max) if season else today
