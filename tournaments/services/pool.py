"""Players without a partner."""

from collections.abc import Sequence

from scoring.rules import Refusal

from ..limits import MAX_TEAMS
from ..models import Solo
from ..names import name_key
from ..reading.pool import pool
from .people import Person, clean_person
from .write import Call

MAX_SOLOS = 2 * MAX_TEAMS


def create_solos(call: Call, people: Sequence[Person]) -> list[Solo]:
    """For use inside an action, which has judged the names."""
    if pool(call.tournament).count() + len(people) > MAX_SOLOS:
        raise Refusal("too_many_teams", f"At most {MAX_SOLOS:,} players can wait for a partner.")
    return Solo.objects.bulk_create(
        Solo(
            tournament=call.tournament,
            name=person.name,
            key=name_key(person.name),
            namesake=person.namesake,
            email=person.email,
            phone=person.phone,
        )
        for person in [clean_person(person, "player1") for person in people]
    )
