"""Bytes -> text, or a message that says what the file is and what to do with it."""

import codecs
import re

from tournaments.roster.results import UnreadableError

SAVE_AS = "Save the list as CSV or .xlsx, or paste the names."
_NOT_TEXT = f"This file is not a spreadsheet or a text list. {SAVE_AS}"
_PICTURE = "This is a picture. Type or paste the names, one team a line."
_SIGNATURES = {
    b"%PDF": "This is a PDF. Copy the names from it and paste them, or use the spreadsheet it came from.",
    b"\xd0\xcf\x11\xe0": "This is an old Excel (.xls) or Word file, or a workbook with a password. "
    "Open it and save it as .xlsx or CSV, with no password.",
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"GIF8": _PICTURE,
    b"\x1f\x8b": "This is a compressed file. Unpack it, and use the CSV or .xlsx inside.",
    b"{\\rtf": f"This is a rich text document. {SAVE_AS}",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # begins as UTF-16's mark does, so it goes first
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ufffd\ue000-\uefff\uf100-\uf8ff]")  # Word's bullets are at f0xx
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")  # in text that was copied from a terminal
_MARKUP = re.compile(r'\s*(?:<(?:!doctype|html|table|meta|\?xml)|(?:\[\s*)?\{\s*")', re.IGNORECASE)


def decode(data: bytes) -> str:
    for signature, message in _SIGNATURES.items():
        if data[:1024].lstrip().startswith(signature):
            raise UnreadableError(message)
    text = _as_text(data).rstrip("\x00\x1a")  # padding, and the end mark of old Windows programs
    text = _COLOURS.sub("", text)
    sample = text[:4096]
    if "\x00" in text or len(_CONTROL.findall(sample)) * 30 > len(sample):
        raise UnreadableError(_NOT_TEXT)
    if _MARKUP.match(sample):
        raise UnreadableError(f"This is a web page or a program's data, not a spreadsheet. {SAVE_AS}")
    return text


def _as_text(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[:200]
    for zeros, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if len(zeros) > 4 and zeros.count(0) > 0.8 * len(zeros):
            return data.decode(encoding, "replace")
    # Line by line, because a UTF-8 export may have had rows added in a Windows editor.
    return "".join(map(_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
