"""Counts of tries, kept in the database so that every process shares them."""

from django.db import models


class Tally(models.Model):
    key = models.CharField(primary_key=True, max_length=64)  # a hash, so that no address is stored
    tries = models.IntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)
