"""How names are tidied and compared. Pure."""

import unicodedata

# Marks that show nothing, or that reorder the text around them. Joiners stay: emoji and Persian need them.
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, 0xFFFE, 0xFFFF])
_INVISIBLE |= dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_APOSTROPHES = str.maketrans("‘’ʼ", "'''")


def tidy(text: str) -> str:
    """One line with single spaces, and nothing that a database or a spreadsheet can't hold."""
    shown = text.translate(_INVISIBLE)
    plain = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in shown)
    return " ".join(unicodedata.normalize("NFC", plain).split())


def name_key(name: str) -> str:
    """Equal for two spellings of one name: case, spacing and the kind of apostrophe don't count."""
    return tidy(name).casefold().translate(_APOSTROPHES)


def search_key(text: str) -> str:
    """Looser than `name_key`, so that "munoz" finds Muñoz."""
    return "".join(c for c in unicodedata.normalize("NFKD", name_key(text)) if not unicodedata.combining(c))


def default_team_name(first: str, second: str) -> str:
    return f"{first} & {second}"
