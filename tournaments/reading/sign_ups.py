"""Where an entry stands, and the private link that opens it."""

from datetime import datetime
from typing import Literal, NamedTuple

from django.urls import reverse
from django.utils.crypto import salted_hmac

from ..models import Member, SignUp, Solo, Team, Tournament
from ..models.accounts import digest_of
from ..models.teams import TeamQuerySet
from .pool import pool

State = Literal["entered", "waitlisted", "waiting", "elsewhere", "cancelled"]


def is_open(tournament: Tournament, now: datetime) -> bool:
    closes_at = tournament.sign_up_closes_at
    return tournament.signing_up and (closes_at is None or now < closes_at)


def waitlist(tournament: Tournament) -> TeamQuerySet:
    return tournament.teams.filter(status=Team.Status.WAITLISTED).order_by("pk")


def places_left(tournament: Tournament) -> int | None:
    """None where there is no cap."""
    cap = tournament.sign_up_cap
    return None if cap is None else max(0, cap - tournament.teams.entered().count())


def secret_for(salt: str) -> str:
    """Made anew for each email, so that it is stored nowhere."""
    return salted_hmac("sign-up link", salt, algorithm="sha256").hexdigest()[:32]


def link_path(sign_up: SignUp) -> str:
    """Empty on a server with another secret key, where the old link still opens but cannot be made again."""
    secret = secret_for(sign_up.salt)
    return reverse("my-entry", args=[sign_up.tournament.slug, secret]) * (digest_of(secret) == sign_up.digest)


class Footing(NamedTuple):
    """`waiting` is for a partner; `elsewhere`, a lone player whom somebody else has since entered or moved."""

    state: State
    team: Team | None = None
    solo: Solo | None = None
    own: tuple[Member, ...] = ()  # the seats that the link speaks for
    position: int = 0  # on the waitlist


def team_footing(tournament: Tournament, team: Team) -> Footing:
    if team.status == Team.Status.WAITLISTED:
        position = waitlist(tournament).filter(pk__lte=team.pk).count()
        return Footing("waitlisted", team, own=tuple(team.lineup), position=position)
    return Footing(
        "entered" if team.status == Team.Status.ENTERED else "cancelled", team, own=tuple(team.lineup)
    )


def solo_footing(tournament: Tournament, solo: Solo) -> Footing:
    return Footing("waiting" if pool(tournament).filter(pk=solo.pk).exists() else "elsewhere", solo=solo)


def footing_of(tournament: Tournament, sign_up: SignUp) -> Footing:
    if sign_up.solo:
        return solo_footing(tournament, sign_up.solo)
    if sign_up.team_id is None:
        return Footing("cancelled")
    footing = team_footing(tournament, tournament.teams.with_players().get(pk=sign_up.team_id))
    if not sign_up.alone or footing.state == "cancelled":
        return footing
    own = tuple(member for member in footing.own if member.player_id == sign_up.player_id)
    return footing._replace(own=own) if own else Footing("elsewhere")


def why_fixed(tournament: Tournament, footing: Footing) -> str:
    """Why the link can no longer change the entry; empty while it can."""
    if footing.state in ("cancelled", "elsewhere"):
        return "This entry no longer stands."
    if tournament.drawn:
        return "The draw is published, so only a director can change this entry."
    if footing.team and (footing.team.present or footing.team.age_checked):
        return "You are checked in, so ask at the desk to change this entry."
    return ""


def can_cancel(tournament: Tournament, footing: Footing) -> bool:
    if footing.team is None or footing.state == "cancelled":
        return footing.solo is not None
    return not (tournament.drawn and footing.team.seed)
