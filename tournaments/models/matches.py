"""A match is a place in the bracket; a pairing is two teams' meeting there, with its sheet."""

from django.db import models
from django.db.models import Q

from scoring.models import Sheet
from scoring.rules import Pair

from ..bracket import Key, Verdict
from .teams import Member, Team
from .tournament import Tournament


class Match(models.Model):
    """All but its sources and its table follows from `bracket.resolve`."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        PLAYING = "playing"
        FINISHED = "finished"

    OPEN = (Status.READY, Status.PLAYING)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    bracket = models.CharField(max_length=16)
    round = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField()
    a_source = models.CharField(max_length=40)  # a `bracket.Source`
    b_source = models.CharField(max_length=40)

    a = models.ForeignKey(Team, models.RESTRICT, null=True, related_name="+")
    b = models.ForeignKey(Team, models.RESTRICT, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    winner = models.CharField(max_length=1, blank=True)
    decided_by = models.CharField(max_length=10, blank=True)
    # The standing pairing. Its key is also its sheet's id.
    pairing = models.OneToOneField("Pairing", models.SET_NULL, null=True, related_name="+")
    table = models.OneToOneField("Table", models.SET_NULL, null=True, related_name="match")
    revision = models.BigIntegerField(default=0)  # the tournament's, when this match last changed

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "bracket", "round", "position"], name="one_match_a_line"
            )
        ]
        indexes = [models.Index(fields=["tournament", "revision"], name="changed_matches")]

    @property
    def key(self) -> Key:
        return Key(self.bracket, self.round, self.position)

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def has_begun(self) -> bool:
        """A bye or a walkover only follows from other results."""
        return self.status == self.Status.PLAYING or self.decided_by in ("play", "forfeit", "ruling")

    @property
    def winning_team(self) -> Team | None:
        return {"a": self.a, "b": self.b}[self.winner] if self.winner else None


class Pairing(models.Model):
    """New teams get a new pairing and sheet, so a late hand can never land in the wrong match."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, primary_key=True, related_name="pairing")
    match = models.ForeignKey(Match, models.CASCADE, related_name="pairings")
    a = models.ForeignKey(Team, models.RESTRICT, related_name="+")
    b = models.ForeignKey(Team, models.RESTRICT, related_name="+")
    # Who sat in each seat: a later substitution must not rewrite who played.
    a1 = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    a2 = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    b1 = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    b2 = models.ForeignKey(Member, models.RESTRICT, related_name="+")

    decided_by = models.CharField(max_length=10, blank=True)  # play, forfeit or ruling
    winner = models.CharField(max_length=1, blank=True)
    decided_at = models.DateTimeField(null=True)
    void = models.BooleanField(default=False)
    grace_until = models.DateTimeField(null=True)  # a no-show timer is running

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match"], condition=Q(void=False), name="one_standing_pairing")
        ]

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.decided_by, self.winner)

    @property
    def names(self) -> Pair[str]:
        return Pair(self.a.name, self.b.name)
