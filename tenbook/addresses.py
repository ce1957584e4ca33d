"""An address whose number no database could hold names nothing."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from tournaments.api.app import no_such_route

LARGEST_ID = 2**63 - 1


class HugeIdMiddleware(MiddlewareMixin):
    """Django guards a lookup by a model's own id against overflow, but not one through a relation."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, named: dict[str, Any]
    ) -> HttpResponse | None:
        if not any(isinstance(value, int) and value > LARGEST_ID for value in named.values()):
            return None
        if request.path.startswith("/api/"):
            return no_such_route(request)
        raise Http404
