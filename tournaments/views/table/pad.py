"""The pad's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from ...models import Table
from ..pages import show


@never_cache
def pad(request: HttpRequest, token: str) -> HttpResponse:
    table = get_object_or_404(Table, token=token)
    return show(request, "table/pad.html", table.tournament, table=table)


def practice(request: HttpRequest) -> HttpResponse:
    return show(request, "table/pad.html")
