"""The server: Django in a few threads, behind a thin ASGI layer that holds event streams and a page cache."""

from .start import serve

__all__ = ["serve"]
