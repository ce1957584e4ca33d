"""A table's phone, as the server sees it."""

import secrets

from scoring.models import Entry
from tournaments.models import HeldEntry


def queued(kind, **fields):
    return {"v": 1, "op": secrets.token_hex(16), "kind": kind, **fields}


def on_sheet(sheet_id):
    """What the sheet holds now, in order."""
    return [row.data for row in Entry.objects.filter(sheet=sheet_id, live=True).order_by("game", "slot")]


def held():
    """What is waiting for the director."""
    return list(HeldEntry.objects.filter(cleared_at=None).order_by("pk").values_list("data", flat=True))


class Phone:
    def __init__(self, client, table):
        self.client, self.url, self.sheet = client, table.get_absolute_url(), table.match.pairing_id

    def entry(self, kind, **fields):
        return queued(kind, sheet=self.sheet, **fields)

    def hand(self, number, data, game=1, **fields):
        return self.entry("hand", game=game, hand=number, data=data, **fields)

    def post(self, *entries, **body):
        return self.client.post(
            f"{self.url}sync", {"nonce": "n", "entries": entries, **body}, "application/json"
        )

    def sync(self, *entries, **body):
        response = self.post(*entries, **body)
        assert response.status_code == 200
        return response.json()

    def send(self, *entries):
        """Each answer, as "ok" or the refusal's code."""
        return [answer.get("refused", {"code": "ok"})["code"] for answer in self.sync(*entries)["answers"]]
