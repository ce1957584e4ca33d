"""Sortable lists, built on django-tables2."""
