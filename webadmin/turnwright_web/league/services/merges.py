"""Merging a duplicate player into another, and undoing that."""

from itertools import islice
from typing import Any

from django.db import IntegrityError, models
from django.db.models import Q

from turnwright.host import Refusal
from turnwright_web.common import log, names
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import require

from .. import hooks
from ..actors import By
from ..models import Bye, Enrolment, Group, Merge, Participant, Player, Result, Round, Season, Seat
from . import groups, players, ratings

# Corrections and reseating replace these rows, so a merge remembers what they belong to instead of their ids.
_REMEMBERED_BY: dict[type[models.Model], str] = {Participant: "result", Seat: "table__round"}
_PLACEMENT = ("group_id", "team", "fixed_table", "draw_position")
_ENTRY_FACTS = ("id", "season_id", "first_round", "withdrawn_after", "playoff_seed", "seeding_rank", *_PLACEMENT)
_CHUNK = 900


@atomic_change()
def merge(duplicate: Player, keeper: Player, *, by: By) -> None:
    """Gives the keeper all of the duplicate's history, in every app. The duplicate's names now find the keeper."""
    require(by, "league.change_player", "merge players")
    _check(duplicate, keeper)
    hooks.merging_players.send(Player, duplicate=duplicate, keeper=keeper)
    ratings.outdate_results(Result.objects.filter(participants__player=duplicate))
    changes: dict[str, Any] = {"moved": {}, "entries": _merge_entries(duplicate, keeper), "given": []}
    for field in _history():
        rows = field.model._base_manager.filter(**{field.name: duplicate})
        if field.model is Participant:
            rows = rows.exclude(result__in=Participant.objects.filter(player=keeper).values("result"))
        changes["moved"][str(field)] = [str(pk) for pk in rows.values_list(_remembered_by(field), flat=True)]
        try:
            rows.update(**{field.name: keeper})
        except IntegrityError:
            what = field.model._meta.verbose_name
            raise Refusal(f"{duplicate} and {keeper} each have a {what} in the same place, so they differ.") from None
    for detail in (*Player.PERSONAL_FIELDS, "user"):
        if getattr(duplicate, detail) and not getattr(keeper, detail):
            changes["given"].append(detail)
    _hand_over(changes["given"], duplicate, keeper)
    duplicate.merged_into = keeper
    duplicate.save()
    Player.everything.filter(pk=keeper.pk).update(batch=None)
    Merge.objects.create(duplicate=duplicate, changes=changes)
    log.write(by, "merge", f"Merged {log.mention(duplicate)} into {log.mention(keeper)}", player=keeper)


@atomic_change()
def undo(duplicate: Player, *, by: By) -> None:
    """What was recorded since the merge stays with the keeper, unless it came of the duplicate's seat or team."""
    require(by, "league.change_player", "undo a merge")
    reload(duplicate, f"{duplicate} has been deleted.")
    keeper = duplicate.merged_into
    if keeper is None:
        raise Refusal(f"{duplicate} isn't merged into anyone.")
    if keeper.merged_into:
        raise Refusal(f"{keeper} has since been merged into {keeper.merged_into}. Undo that merge first.")
    changes = duplicate.merge.changes
    _refuse_closed([entry["duplicate"]["season_id"] for entry in changes["entries"] if entry["keeper"]])
    for field in _history():
        remembered = iter(changes["moved"].get(str(field), []))
        while chunk := list(islice(remembered, _CHUNK)):
            rows = field.model._base_manager.filter(**{field.name: keeper, f"{_remembered_by(field)}__in": chunk})
            rows.update(**{field.name: duplicate})
    _return_results_at_tables(duplicate, keeper)
    _restore_entries(changes["entries"], duplicate, keeper)
    _hand_over(changes["given"], keeper, duplicate)
    duplicate.merge.delete()
    duplicate.merged_into = None
    duplicate.save()
    ratings.outdate_results(Result.objects.filter(participants__player=duplicate))
    text = f"Undid the merge of {log.mention(duplicate)} into {log.mention(keeper)}"
    log.write(by, "unmerge", text, player=keeper)


def _history() -> list["models.ForeignKey[Any, Any]"]:
    """What would be deleted with a player, such as a token, is their own and stays behind. So does the log."""
    return [
        field
        for field in players.references()
        if field.remote_field.on_delete is not models.CASCADE and field.model is not Action
    ]


def _remembered_by(field: "models.ForeignKey[Any, Any]") -> str:
    return _REMEMBERED_BY.get(field.model, "pk")


def _check(duplicate: Player, keeper: Player) -> None:
    if duplicate == keeper:
        raise Refusal("Choose two different players to merge.")
    players.refresh_unmerged(duplicate)
    players.refresh_unmerged(keeper)
    if keeper.name_removed and not duplicate.name_removed:
        raise Refusal(f"{keeper} has left the league. Merge the other way round, or remove the name of {duplicate}.")
    seeded = Enrolment.objects.exclude(playoff_seed=None)
    if rivals := seeded.filter(player=keeper, season__in=seeded.filter(player=duplicate).values("season")).first():
        raise Refusal(f"{duplicate} and {keeper} are both seeds in {rivals.season}. Cancel its play-off first.")
    placed = Enrolment.objects.filter(Q(team__isnull=False) | Q(group__isnull=False, season__grouping="divisions"))
    for entry in placed.filter(player=duplicate):
        if placed.filter(player=keeper, season=entry.season).exclude(team=None, group=entry.group).exists():
            raise Refusal(
                f"{duplicate} and {keeper} each have their own place in a team or a division of {entry.season}. "
                "Remove one of those entries first."
            )
    theirs = Result.objects.exclude(status=Result.Status.VOID).filter(participants__player=duplicate)
    if shared := theirs.filter(participants__player=keeper).first():
        raise Refusal(
            f"{duplicate} and {keeper} shared a table on {shared.played_at:%Y-%m-%d} (result {shared.pk}), "
            "so they are two people and can't be merged."
        )
    if both := _rounds_of(duplicate) & _rounds_of(keeper):
        season_id, number = min(both)
        raise Refusal(
            f"{duplicate} and {keeper} both have a seat or a bye in round {number} of "
            f"{Season.everything.get(pk=season_id)}. Take one of them out of that round first."
        )


def _rounds_of(player: Player) -> set[tuple[int, int]]:
    seated = Round.objects.filter(tables__seats__player=player).values_list("season", "number")
    return {*seated, *Bye.objects.filter(player=player).values_list("season", "round_number")}


def _refuse_closed(season_ids: list[int]) -> None:
    if closed := Season.objects.filter(pk__in=season_ids).exclude(closed_at=None).first():
        raise Refusal(f"That would change the table of {closed}, which is closed. Reopen it first.")


def _merge_entries(duplicate: Player, keeper: Player) -> list[dict[str, Any]]:
    kept = {entry["season_id"]: entry for entry in keeper.enrolments.values(*_ENTRY_FACTS)}
    pairs = [(entry, kept.get(entry["season_id"])) for entry in duplicate.enrolments.values(*_ENTRY_FACTS)]
    _refuse_closed([theirs["season_id"] for theirs, own in pairs if own])
    merged = []
    for theirs, own in pairs:
        group = Group.objects.filter(pk=theirs["group_id"]).values("name", "tier").first()
        merged.append({"duplicate": theirs, "keeper": own, "group": group})
        if own is None:
            Enrolment.everything.filter(pk=theirs["id"]).update(player=keeper, batch=None)
            continue
        Enrolment.everything.filter(pk=theirs["id"]).delete()
        Enrolment.everything.filter(pk=own["id"]).update(**_combined(theirs, own))
        groups.drop_empty(Season.everything.get(pk=own["season_id"]))
    return merged


def _combined(theirs: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """The facts of the one entry that two become."""
    left = [own["withdrawn_after"], theirs["withdrawn_after"]]
    return {
        "first_round": min(own["first_round"], theirs["first_round"]),
        "withdrawn_after": None if None in left else max(left),
        "playoff_seed": own["playoff_seed"] or theirs["playoff_seed"],
        "seeding_rank": (theirs if theirs["playoff_seed"] else own).get("seeding_rank"),
        **{fact: own.get(fact) or theirs.get(fact) for fact in _PLACEMENT},
    }


def _return_results_at_tables(duplicate: Player, keeper: Player) -> None:
    """A table's result names those who are seated there, so it goes back with the seat."""
    played = Result.everything.filter(table__seats__player=duplicate).exclude(participants__player=duplicate)
    played.filter(reported_by=keeper).update(reported_by=duplicate)
    Participant.objects.filter(player=keeper, result__in=played).update(player=duplicate)


def _return_place_in_team(season: Season, duplicate: Player, keeper: Player) -> None:
    """A lasting team keeps what it has done since the merge, so all of that goes back with the place in it."""
    played = Result.everything.filter(season=season).exclude(participants__player=duplicate)
    played.filter(reported_by=keeper).update(reported_by=duplicate)
    Participant.objects.filter(player=keeper, result__in=played).update(player=duplicate)
    for rows in (Seat.objects.filter(table__round__season=season), season.byes, season.adjustments):
        rows.filter(player=keeper).update(player=duplicate)


def _restore_entries(entries: list[dict[str, Any]], duplicate: Player, keeper: Player) -> None:
    for entry in entries:
        theirs, own = entry["duplicate"], entry["keeper"]
        season = Season.everything.filter(pk=theirs["season_id"]).first()
        if season is None:
            continue
        merged = _combined(theirs, own) if own else theirs
        now = Enrolment.everything.filter(season=season, player=keeper).values(*_ENTRY_FACTS).first()
        plays_on = season.rounds.filter(playoff=True, tables__seats__player=keeper).exists()
        if now and (now["playoff_seed"] != merged["playoff_seed"] or (theirs["playoff_seed"] and plays_on)):
            raise Refusal(f"The play-off of {season} has moved on since the merge. Cancel it first.")
        if own:
            untouched = {fact: own.get(fact) for fact in merged if now and now[fact] == merged[fact]}
            Enrolment.everything.filter(pk=own["id"]).update(**untouched)
            Enrolment.everything.create(player=duplicate, **{**theirs, "group_id": _old_group(season, entry)})
            continue
        Enrolment.everything.filter(season=season, player=keeper).update(player=duplicate)
        if season.lasting_teams:
            _return_place_in_team(season, duplicate, keeper)
            continue
        has_played = season.results.filter(participants__player=keeper).exists()
        is_adjusted = season.adjustments.filter(player=keeper).exists()
        if has_played or is_adjusted or any(season.pk == season_id for season_id, _ in _rounds_of(keeper)):
            _refuse_closed([season.pk])
            Enrolment.everything.create(season=season, player=keeper, group_id=now and now["group_id"])


def _old_group(season: Season, entry: dict[str, Any]) -> int | None:
    """The id of the duplicate's group, which is made again if it has gone since."""
    if not (old := entry.get("group")):
        return None
    same = season.groups.filter(pk=entry["duplicate"]["group_id"]).first()
    return (same or season.groups.get_or_create(key=names.key_of(old["name"]), defaults=old)[0]).pk


def _hand_over(details: list[str], giver: Player, taker: Player) -> None:
    for detail in details:
        value = getattr(giver, detail)
        setattr(giver, detail, getattr(Player(), detail))
        setattr(taker, detail, value)
    giver.save()
    taker.save()
