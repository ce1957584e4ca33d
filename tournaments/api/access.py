"""Who is calling, and which tournament a route's address names."""

from collections.abc import Callable
from functools import cache

from django.http import HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from scoring.rules import Refusal

from ..limits import UPLOAD_BYTES
from ..models import Role, Tournament, User
from ..reading.access import can_read, role_of, user_for_token
from ..reading.prepared import prepared
from ..services.write import Call
from .bodies import Body


class Bearer(HttpBearer):
    def __init__(self, most_bytes: int = UPLOAD_BYTES) -> None:
        super().__init__()
        self.most_bytes = most_bytes

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        size = request.headers.get("Content-Length", "")
        if size.isdigit() and int(size) > self.most_bytes:
            raise Refusal("too_large", f"A request is at most {self.most_bytes // 2**20} MB.")
        return user_for_token(token)


def anyone(request: HttpRequest) -> bool:
    return True


# For reads: a token is needed only where the tournament is unpublished.
OPEN = [Bearer(), anyone]


def caller(request: HttpRequest) -> User | None:
    user = getattr(request, "auth", None)
    return user if isinstance(user, User) else None


def signed_in(request: HttpRequest) -> User:
    user = caller(request)
    if user is None:
        raise AuthenticationError
    return user


@cache
def _tournaments_by(name: str) -> Callable[[object], list[Tournament]]:
    return prepared(lambda value: Tournament.objects.filter(**{name: value}))


def readable(request: HttpRequest, **lookup: object) -> Tournament:
    """The tournament with that `slug`, or the one that holds `matches=ID`, `teams=ID` and so on."""
    ((name, value),) = lookup.items()
    for tournament in _tournaments_by(name)(value):
        if can_read(caller(request), tournament):
            return tournament
    raise Refusal("not_found", "There is nothing at that address.")


def as_staff(request: HttpRequest, role: Role, **lookup: object) -> Tournament:
    """For reads of what is not public."""
    tournament = readable(request, **lookup)
    if role_of(signed_in(request), tournament) < role:
        raise Refusal("forbidden", "Only this tournament's staff can read that.")
    return tournament


def call_on(request: HttpRequest, body: Body, **lookup: object) -> Call:
    op, reason, later = (getattr(body, name, None) or "" for name in ("op", "reason", "later_matches"))
    return Call(readable(request, **lookup), signed_in(request), op=op, reason=reason, later_matches=later)
