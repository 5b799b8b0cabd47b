"""A match as JSON: views, events, lists, and a finished match's record and replay."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from turnwright.host import (
    STAND_IN,
    Board,
    Forbidden,
    GameFault,
    Json,
    NotFound,
    Referee,
    Refusal,
    Unplayable,
    board_data,
    listing,
    naming,
    records,
)
from turnwright_web.cards.differences import options_in_words
from turnwright_web.league.models import Player, Season
from turnwright_web.league.services import access

from ..models import Match, Seat
from . import loading, outcomes
from .loading import MatchId
from .replays import Replay

MOST_OVER_LISTED = 50


def show(
    match_id: MatchId, player: Player | None = None, *, tolerant: bool = False, with_tabletop: bool = False
) -> Json:
    """As a seat or a spectator sees it. With `tolerant`, a match that can't go on is outlined and not refused."""
    match = loading.get(match_id)
    return shown(
        match, loading.seat_of(match, player) if player else None, tolerant=tolerant, with_tabletop=with_tabletop
    )


def shown(
    match: Match,
    seat: Seat | None,
    referee: Referee | None = None,
    messages: Sequence[str] = (),
    *,
    tolerant: bool = False,
    lead: str = "",
    with_tabletop: bool = False,
) -> Json:
    """With `tolerant`, a board that can't be drawn is outlined, and `lead` begins a message that says so."""
    try:
        if match.version < 0:
            seen = _outline(match, seat)
        else:
            seen = _view(match, seat, referee or _referee(match), with_tabletop)
    except (Unplayable, GameFault) as error:
        if not (tolerant or match.is_over):
            raise
        why = f"The board can't be drawn. {match.problem or error}"
        seen, messages = _outline(match, seat, why), [*messages, *([f"{lead} {why}"] if lead else [])]
    if with_tabletop:
        picks = seen.get("picks", {})
        seen = {"tabletop": None, **seen, "picks": {move: picks.get(move, [f"word:{move}"]) for move in seen["moves"]}}
    return {
        **_facts(match),
        **with_leavings(match, seen),
        "revision": match.revision,
        "bot_to_act": match.bot_due,
        "undo_request": _undo_request(match),
        "messages": naming.with_names([*messages, *seen["messages"], *_notices(match, seat)], match.names),
    }


def _referee(match: Match) -> Referee:
    """A finished match's snapshot is never written again, so after an upgrade it would be rebuilt at every look."""
    if match.status == Match.Status.FINISHED:
        return Replay(match).referee_at(match.version)
    return loading.referee(match)


def _facts(match: Match) -> Json:
    """What a view and a row of a list both say."""
    return {
        "match": str(match.pk),
        "game": match.game,
        "title": match.title,
        "status": match.status,
        "version": match.version,
        "season": match.season.name if match.season else None,
        "deadline": match.deadline_at and match.deadline_at.isoformat(timespec="seconds"),
        "problem": match.problem or None,
        "result": naming.named_result(match.outcome, match.names),
        "result_note": outcomes.result_note(match) or None,
    }


def shown_after_change(
    match: Match, seat: Seat | None, referee: Referee | None = None, messages: Sequence[str] = ()
) -> Json:
    """The reply to a change that is saved. It can't be a refusal, which would mean that nothing had changed."""
    return shown(match, seat, referee, messages, tolerant=True, lead="That was saved.")


def with_leavings(match: Match, seen: Json) -> Json:
    """A view in which each seat says how its player `left`, if they had by then."""
    seats = [
        {**facts, "left": (seat.left or None) if facts["resigned"] or facts["bot"] else None}
        for seat, facts in zip(match.seating, seen["seats"], strict=True)
    ]
    return {**seen, "seats": seats}


def _view(match: Match, seat: Seat | None, referee: Referee, with_tabletop: bool) -> Json:
    seen = referee.show(seat.number if seat else None, match.names, with_tabletop=with_tabletop)
    if match.is_over or match.bot_due:
        seen |= {"moves": [], "prompt": "", "notes": {}, "usage": []}
    if match.is_over:
        seen |= {
            "to_act": None,
            "turn": None,
            "phase": None,
            "answers": [],
            "waiting_for": [],
            "planned": [],
            "messages": [],
        }
    return {**seen, "result": naming.named_result(match.outcome, match.names)}


def _outline(match: Match, seat: Seat | None, why: str = "") -> Json:
    """A stand-in for the referee's view, made from the header alone."""
    names, outcome, board = match.names, match.outcome, Board()
    asked = seat is not None and match.status == Match.Status.CHALLENGE and not seat.accepted
    to_act = seat.number if seat and asked else match.to_act
    board.panel("Table" if why else "Challenge", [why] if why else [f"{name}: {text}" for name, text in terms(match)])
    return {
        "to_act": None if to_act is None else names[to_act],
        "waiting_for": [names[number] for number in match.waiting],
        "turn": None,
        "you": names[seat.number] if seat else None,
        "seats": [
            {
                "player": names[other.number],
                "bot": other.bot or (STAND_IN if other.left else None),
                "score": outcome["seats"][other.number]["score"] if outcome else 0,
                "resigned": other.left in (Seat.Left.RESIGNED, Seat.Left.FORFEITED),
            }
            for other in match.seating
        ],
        "round": 0,
        "round_limit": match.header["options"]["round-limit"],
        "phase": "challenge" if match.status == Match.Status.CHALLENGE else None,
        "view": {},
        "board": board_data(board),
        "moves": ["accept"] if asked else [],
        "prompt": "You are challenged to this match. Type accept or decline." if asked else "",
        "notes": {},
        "usage": [["decline", "Turn the challenge down."]] if asked else [],
        "answers": [],
        "planned": [],
        "messages": [],
        "seed_hash": match.header["seed_hash"],
    }


def terms(match: Match) -> list[tuple[str, str]]:
    """What the players agree to, in words."""
    header = match.header
    own_cards = "changed by a card file" if match.has_card_file else "stock"
    return [
        ("Players", ", ".join(match.names)),
        *([("Season", match.season.name)] if match.season else []),
        *([("Time for a move", _clock(match.season))] if match.season and match.season.move_deadline else []),
        ("Options", options_in_words(header["options"])),
        ("House rules", ", ".join(rule["name"] for rule in header["house_rules"]) or "none"),
        ("Cards", match.card_set.name if match.card_set else own_cards),
    ]


def _clock(season: Season) -> str:
    assert season.move_deadline
    hours = season.move_deadline / timedelta(hours=1)
    return f"{hours:g} hour{'s' * (hours != 1)}, and then {season.get_on_expiry_display().lower()}"


def _undo_request(match: Match) -> Json | None:
    if match.undo_asker is None:
        return None
    names = match.names
    waiting = [names[seat.number] for seat in match.people if not seat.agrees_to_undo]
    return {"by": names[match.undo_asker], "waiting_for": waiting}


def _notices(match: Match, seat: Seat | None) -> Iterable[str]:
    names = match.names
    if match.status == Match.Status.VOID:
        yield f"Match {match.pk} is void." if match.version >= 0 else "The challenge was declined or withdrawn."
    elif match.status == Match.Status.CHALLENGE:
        waiting = listing(names[other.number] for other in match.seating if not other.accepted)
        yield f"The match starts once it is accepted by {waiting}."
    elif note := outcomes.result_note(match):
        yield note
    elif match.problem:
        yield f"{match.problem} An organiser can settle the match in the admin."
    if request := _undo_request(match):
        if seat and names[seat.number] in request["waiting_for"]:
            yield f"{request['by']} asks to take back their last move. The next move refuses it."
        else:
            yield f"{request['by']} has asked to undo a move, which needs {listing(request['waiting_for'])} to agree."
    if seat and seat.player:
        yield from access.new_devices(seat.player, since=match.started_at)
    if match.deadline_at and match.season and seat and seat.number in match.waiting:
        yield f"Move by {deadline_text(match)}."


def deadline_text(match: Match) -> str:
    assert match.deadline_at and match.season
    return f"{match.deadline_at.astimezone(match.season.zone):%a %d %b %H:%M %Z}"


def log(match_id: MatchId, player: Player | None = None, since: int = -1) -> Json:
    match = loading.get(match_id)
    seat = loading.seat_of(match, player).number if player else None
    return {"match": str(match.pk), "version": match.version, "events": events(match, seat, since)}


def events(match: Match, seat: int | None = None, since: int = -1, until: int | None = None) -> list[Json]:
    if match.status == Match.Status.FINISHED and until is not None:
        return Replay(match).events(since, until)
    # Later entries are read too, since a rewind among them can undo these.
    told = events_of(loading.entries(match, since), match, seat)
    return [event for event in told if until is None or event["version"] <= until]


def events_of(entries: Sequence[Json], match: Match, seat: int | None) -> list[Json]:
    return naming.visible_events(entries, seat, match.names, over=match.status == Match.Status.FINISHED)


def summary(match: Match) -> Json:
    """A row of a list of matches. Fetch them with `Match.objects.for_listing()`."""
    to_act = None if match.to_act is None else match.names[match.to_act]
    return {**_facts(match), "to_act": to_act, "players": match.names}


def matches(player: Player | None = None) -> Json:
    """Every unfinished match, those waiting for the player first, and then the latest that are over."""
    rows = Match.objects.of(player) if player else Match.objects.filter(demo=False)
    over = rows.filter(status__in=[Match.Status.FINISHED, Match.Status.VOID]).for_listing()[:MOST_OVER_LISTED]

    def awaited(match: Match) -> list[Seat]:
        seats = [seat for seat in match.people if not seat.accepted or seat.number in match.waiting]
        return [seat for seat in seats if player is None or seat.player_id == player.pk]

    listed = []
    for match in [*sorted(rows.unfinished().for_listing(), key=lambda match: not awaited(match)), *over]:
        yours = {"to_act": match.names[seats[0].number]} if not match.is_over and (seats := awaited(match)) else {}
        listed.append(summary(match) | yours)
    return {"matches": listed}


def _finished(match_id: MatchId) -> Match:
    match = loading.get(match_id)
    if match.status == Match.Status.VOID:
        raise Refusal(f"Match {match.pk} is void, so it has no record.", remedy=f"read-log {match.pk}")
    if match.status != Match.Status.FINISHED:
        raise Forbidden(
            f"Match {match.pk} isn't finished, and its record holds its secrets. Ask again when it is over."
        )
    return match


def export(match_id: MatchId) -> Json:
    match = _finished(match_id)
    return records.record_of(loading.header(match), match.names, loading.entries(match), match.seed)


def versions(match_id: MatchId) -> list[int]:
    """The points of a finished match that a replay steps through."""
    return Replay(_finished(match_id)).versions


def frame(match_id: MatchId, version: int) -> Json:
    """A finished match as a spectator saw it at one version, with that version's events."""
    match = _finished(match_id)
    replay = Replay(match)
    if version not in replay.versions:
        raise NotFound(f"Match {match.pk} has no version {version} in its replay.")
    seen = with_leavings(match, replay.referee_at(version).show(None, match.names, with_tabletop=True))
    return {"match": str(match.pk), **seen, "events": replay.events(version - 1, version)}
