"""Queries and what is worked out from them, shared by pages, the API and services. Nothing here writes."""
