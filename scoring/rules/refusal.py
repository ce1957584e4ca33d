"""The one way in which Tenbook says no."""

from typing import Any


class Refusal(Exception):
    """A code for programs, a sentence for people, and the field that the sentence belongs beside."""

    def __init__(self, code: str, message: str, field: str = "", **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        self.details = details

    def as_dict(self) -> dict[str, Any]:
        place = {"field": self.field} if self.field else {}
        return {"code": self.code, "message": self.message, **place, **self.details}


def quoted(value: object) -> str:
    """Enough of a wrong value to find it by."""
    text = value if isinstance(value, str) else type(value).__name__
    return f"“{text[:40]}”"
