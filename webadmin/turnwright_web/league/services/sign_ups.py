"""A season's sign-up link, asking to join by it, and the organiser's answers."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from turnwright.host import NotFound, Refusal
from turnwright_web.common import log, names
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.permissions import require

from ..actors import By, require_self_or
from ..models import Enrolment, Player, Season, SignUp, SignUpLink, Token
from . import access, accounts, enrolments, players, seasons

MOST_UNANSWERED = 500
DECLINED_KEPT_FOR = timedelta(days=7)
NEW = 0
"""In place of a player's id: approve them as someone new."""


@dataclass(frozen=True)
class Applicant:
    """A sign-up that awaits approval, with whom it may be."""

    sign_up: SignUp
    claims: Player | None
    resembles: list[Player]
    doubt: str
    """Why it needs a look of its own, and is left out of approving everyone."""


@atomic_change()
def link_of(season: Season, *, by: By) -> SignUpLink:
    """Makes it if there is none yet."""
    require(by, "league.change_season", "open sign-up")
    link, is_new = SignUpLink.objects.get_or_create(season=seasons.lock(season), defaults={"code": access.new_code})
    if is_new:
        log.write(by, "sign-up", "Opened sign-up", season=season)
    return link


def path_of(link: SignUpLink) -> str:
    return reverse("members:sign_up", args=[link.code])


def find_link(code: str) -> SignUpLink | None:
    return SignUpLink.objects.select_related("season").filter(code=names.key_of(code).upper()).first()


@atomic_change()
def replace_link(season: Season, old_code: str, *, by: By) -> None:
    """Those who have asked already still can be approved. A repeat does nothing."""
    link = link_of(season, by=by)
    if link.code == old_code:
        link.code = access.new_code()
        link.save(update_fields=["code"])
        log.write(by, "sign-up", "Replaced the sign-up link", season=season)


@atomic_change()
def change_link(season: Season, *, is_open: bool, cap: int | None, by: By) -> None:
    link = link_of(season, by=by)
    before, after = {"open": str(link.is_open), "cap": link.cap}, {"open": str(is_open), "cap": cap}
    if after != before:
        link.is_open, link.cap = is_open, cap
        link.save(update_fields=["is_open", "cap"])
        log.write(by, "sign-up", "Changed sign-up", before=before, after=after, season=season)
        enrolments.fill_places(season)


def require_open(code: str) -> Season:
    if (link := find_link(code)) is None:
        raise NotFound("This link is mistyped, or has been replaced. Ask an organiser for the current one.")
    if link.season.is_closed or not link.is_open:
        raise Refusal(f"Sign-up for {link.season} is closed. Ask an organiser for an invitation of your own.")
    return link.season


@atomic_change()
def ask(code: str, name: str, digest: str, device: str) -> SignUp:
    """A browser that nobody knows yet asks to join. It has one request at a time, so asking again corrects it."""
    season, name = require_open(code), players.checked_name(name)
    own = SignUp.objects.filter(digest=digest, season=season)
    if same := own.filter(name=name, status=SignUp.Status.ASKED).first():
        return same
    # A new row, so that an organiser who is looking at the old name can't approve this one unseen.
    SignUp.objects.filter(digest=digest).exclude(name=name, status=SignUp.Status.ASKED).delete()
    old = timezone.now() - DECLINED_KEPT_FOR
    SignUp.objects.filter(status=SignUp.Status.DECLINED, created_at__lt=old).delete()
    if season.sign_ups.filter(status=SignUp.Status.ASKED).count() >= MOST_UNANSWERED:
        raise Refusal(f"{MOST_UNANSWERED} people are waiting for approval already. Tell an organiser.")
    return season.sign_ups.create(name=name, digest=digest, device=device)


@atomic_change()
def join(code: str, player: Player) -> None:
    """A member who is signed in needs no approval, unless they have withdrawn: an organiser may have meant that."""
    season, player = require_open(code), players.current(player)
    if Enrolment.objects.filter(season=season, player=player, withdrawn_after__isnull=False).exists():
        season.sign_ups.update_or_create(player=player, defaults={"status": SignUp.Status.ASKED})
    else:
        _seat_or_queue(season, player, by=player)


def applicants(season: Season) -> list[Applicant]:
    asked = list(season.sign_ups.filter(status=SignUp.Status.ASKED).select_related("player"))
    known = players.directory() if asked else {}
    keys = {one.pk: names.key_of(str(one)) for one in asked}
    who = {pk: known.get(key) or key for pk, key in keys.items()}
    times, signed_in = Counter(who.values()), set(Token.objects.values_list("player", flat=True))
    similar = players.similar([one.name for one in asked if keys[one.pk] not in known]) if asked else {}

    def applicant(sign_up: SignUp) -> Applicant:
        claims, resembles = known.get(keys[sign_up.pk]), similar.get(sign_up.name, [])
        if sign_up.player:
            doubt = "Withdrew, and asks to come back."
        elif times[who[sign_up.pk]] > 1:
            doubt = "More than one phone gives this name. Check the number on theirs."
        elif claims and (claims.pk in signed_in or claims.user_id):
            doubt = f"{claims} can already sign in. Check the number on their phone."
        else:
            doubt = "The league has a name like it." if resembles else ""
        return Applicant(sign_up, claims, resembles, doubt)

    return list(map(applicant, asked))


@atomic_change()
def approve(season: Season, sign_up_id: int, player_id: int, *, by: By) -> Player | None:
    """Signs their browser in as that player, or as a `NEW` one. Returns nobody if it was answered meanwhile."""
    require(by, "league.change_season", "approve a sign-up")
    require(by, "league.add_token", "approve a sign-up")
    sign_up = seasons.lock(season).sign_ups.filter(pk=sign_up_id, status=SignUp.Status.ASKED).first()
    if sign_up is None:
        return None
    player = sign_up.player.survivor if sign_up.player else _identify(sign_up, player_id, by)
    sign_up.delete()
    _seat_or_queue(season, player, by=by)
    return player


def _identify(sign_up: SignUp, player_id: int, by: By) -> Player:
    if player_id == NEW:
        player = players.create(sign_up.name, by=by)
    elif chosen := Player.everything.filter(pk=player_id).first():
        player = chosen.survivor
    else:
        raise NotFound(f"The player whom {sign_up.name} would be has been deleted.")
    # A device has its player's roles, and anyone with the link can type any name.
    if player.user and accounts.roles_of(player.user):
        raise Refusal(f"{player} has a role here, so signs in by password or by an invitation of their own.")
    access.add_device(player, sign_up.digest, sign_up.device, access.issuer_of(by))
    # The browser's requests to other seasons are now that player's.
    others = SignUp.objects.filter(digest=sign_up.digest).exclude(pk=sign_up.pk)
    others.update(player=player, name="", digest="")
    return player


def _seat_or_queue(season: Season, player: Player, *, by: By) -> None:
    if Enrolment.objects.filter(season=season, player=player, withdrawn_after=None).exists():
        return
    others_wait = season.sign_ups.filter(status=SignUp.Status.WAITING).exclude(player=player).exists()
    # Only an organiser can say who makes up a lasting team.
    if enrolments.has_room(season) and not others_wait and not (season.lasting_teams and _is_new(season, player)):
        enrolments.admit(season, [player], by=by)
    else:
        season.sign_ups.update_or_create(player=player, defaults={"status": SignUp.Status.WAITING})


def _is_new(season: Season, player: Player) -> bool:
    return not Enrolment.objects.filter(season=season, player=player).exists()


@atomic_change()
def decline(season: Season, sign_up_ids: list[int], *, by: By) -> int:
    """Their phones are told. The names that they typed aren't kept."""
    require(by, "league.change_season", "decline a sign-up")
    unanswered = season.sign_ups.filter(pk__in=sign_up_ids).exclude(status=SignUp.Status.DECLINED)
    return unanswered.update(status=SignUp.Status.DECLINED, name="", created_at=timezone.now())


@atomic_change()
def leave_waiting_list(season: Season, player: Player, *, by: By) -> None:
    require_self_or(by, player, "league.change_season", "take another player off a waiting list")
    season.sign_ups.filter(player=player).delete()
