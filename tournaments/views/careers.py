"""What the public's and the organizer's pages about a player share."""

from typing import Any

from django.http import HttpRequest
from django_tables2 import RequestConfig

from ..listings.players import CompanyListing
from ..reading.careers import Career

PER_PAGE = 10


def career_context(request: HttpRequest, career: Career, route: str) -> dict[str, Any]:
    """`route` is that of the pages which other players' names lead to."""
    partners = CompanyListing(career.partners, "Partner", "with-", route)
    opponents = CompanyListing(career.opponents, "Against", "against-", route)
    for listing in (partners, opponents):
        RequestConfig(request, paginate={"per_page": PER_PAGE}).configure(listing)
    return {"career": career, "partners": partners, "opponents": opponents}
