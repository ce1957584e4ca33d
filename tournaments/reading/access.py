"""Who is who in a tournament."""

from django.db.models import Q, QuerySet

from ..models import Role, Staff, Token, Tournament, User
from ..models.accounts import digest_of


def role_of(user: object, tournament: Tournament) -> Role:
    if not isinstance(user, User):
        return Role.PUBLIC
    if user.pk == tournament.owner_id:
        return Role.OWNER
    role = Staff.objects.filter(tournament=tournament, user=user).values_list("role", flat=True).first()
    return Role(role or Role.PUBLIC)


def can_read(user: object, tournament: Tournament) -> bool:
    return tournament.visibility != Tournament.Visibility.PRIVATE or role_of(user, tournament) >= Role.DESK


def published() -> QuerySet[Tournament]:
    return Tournament.objects.exclude(visibility=Tournament.Visibility.PRIVATE)


def events_of(user: User) -> QuerySet[Tournament]:
    return Tournament.objects.filter(Q(owner=user) | Q(staff__user=user)).distinct().order_by("-created_at")


def user_for_token(secret: str) -> User | None:
    token = Token.objects.select_related("user").filter(digest=digest_of(secret), user__is_active=True)
    return next((found.user for found in token), None)
