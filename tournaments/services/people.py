"""From typed names to an organizer's players."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scoring.rules import Refusal

from ..models import Member, Player
from ..names import name_key
from .checks import clean_text
from .write import Call


@dataclass(frozen=True)
class Person:
    name: str
    email: str = ""
    phone: str = ""
    namesake: bool = False  # confirmed to be someone other than this event's player of the same name


def clean_person(person: Person, field: str) -> Person:
    return Person(
        clean_text(person.name, field, "the player's name"),
        clean_text(person.email, f"{field}_email", "the email address", 254, required=False),
        clean_text(person.phone, f"{field}_phone", "the phone number", required=False),
        person.namesake,
    )


def find_players(call: Call, people: Sequence[Person], replacing: Sequence[Member] = ()) -> list[Player]:
    """Each person's player, made where new. Refuses one who is on a team of this event already."""
    owner = call.tournament.owner_id
    keys = {name_key(person.name) for person in people}
    known = {(p.key, p.namesake): p for p in Player.objects.filter(owner=owner, key__in=keys)}
    playing = call.tournament.members.filter(left=False, player__key__in=keys)
    playing = playing.exclude(pk__in=[member.pk for member in replacing])
    teams = {
        (key, n): team
        for key, n, team in playing.values_list("player__key", "player__namesake", "team__name")
    }
    # An edit must not turn a namesake back into the first player of that name.
    own = [(member.player.key, member.player.namesake) for member in replacing]

    players = []
    for index, person in enumerate(people):
        key = name_key(person.name)
        namesake = next((n for own_key, n in own if own_key == key and (key, n) not in teams), 0)
        while (key, namesake) in teams:
            if not person.namesake:
                where = f"on the team {teams[key, namesake]}" if teams[key, namesake] else "entered"
                raise Refusal("duplicate", f"{person.name} is {where} already.", f"player{index % 2 + 1}")
            namesake += 1
        teams[key, namesake] = ""
        player = known.get((key, namesake)) or Player(
            owner_id=owner, name=person.name, key=key, namesake=namesake
        )
        if (key, namesake) in own and player.name != person.name:  # the same name, mended in case or accent
            player.name = person.name
            player.save(update_fields=["name"])
        players.append(player)

    # Two of an organizer's events may meet the same new player at once, and their locks differ.
    new = [player for player in players if player.pk is None]
    if new:
        Player.objects.bulk_create(new, ignore_conflicts=True)
        known = {(p.key, p.namesake): p for p in Player.objects.filter(owner=owner, key__in=keys)}
    return [known[player.key, player.namesake] for player in players]


def drop_unused_players(ids: Collection[int]) -> None:
    """A misspelt name should not linger as a player with no events."""
    Player.objects.filter(pk__in=ids, memberships=None).delete()
