"""The API's routers, and its one shape of refusal."""

from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError

from scoring.rules import Refusal

from . import (
    entry,
    events,
    figures,
    floor,
    importing,
    matches,
    players,
    results,
    seasons,
    sheets,
    staff,
    teams,
)
from .access import Bearer

CLASHES = (
    *("op_reused", "hand_conflict", "out_of_order", "sheet_void"),
    *("duplicate", "wrong_state", "result_mismatch", "later_matches_begun"),
)
STATUS = {"unauthorized": 401, "forbidden": 403, "not_found": 404, "too_large": 413, "too_many_requests": 429}
STATUS |= dict.fromkeys(CLASHES, 409)

api = NinjaAPI(
    title="Tenbook",
    version="1",
    urls_namespace="api",
    auth=Bearer(),
    docs=Swagger(settings={"validatorUrl": None}),
    description=(
        "Writes need a token from `tenbook token NAME` or the account page. "
        "A refusal is `{code, message}`, and changes no score."
    ),
)
for router in (
    events.router,
    teams.router,
    importing.router,
    entry.router,
    sheets.router,
    matches.router,
    floor.router,
    results.router,
    figures.router,
    players.router,
    seasons.router,
    staff.router,
):
    api.add_router("", router)


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = api.create_response(request, refusal.as_dict(), status=STATUS.get(refusal.code, 422))
    if refusal.code == "unauthorized":
        response["WWW-Authenticate"] = "Bearer"
    return response


def no_such_route(request: HttpRequest, error: object = None) -> HttpResponse:
    return refuse(request, Refusal("not_found", "There is nothing at that address."))


api.exception_handler(Refusal)(refuse)
api.exception_handler(Http404)(no_such_route)


@api.exception_handler(AuthenticationError)
def no_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return refuse(request, Refusal("unauthorized", "Send a valid token, as Authorization: Bearer TOKEN."))


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return refuse(request, Refusal("invalid", "Send the body as one JSON object, in UTF-8."))


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    where = first["loc"][2:] if first["loc"][0] == "body" else first["loc"][1:]
    field = ".".join(map(str, where))[:80]
    return refuse(request, Refusal("invalid", f"{field or 'The body'}: {first['msg']}.", field))
