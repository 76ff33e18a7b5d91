"""A user's text file, from its bytes."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]


def decoded(data: bytes) -> str | None:
    """None for bytes that are no text."""
    from charset_normalizer import from_bytes

    # Names and numbers are no prose. By its usual limits, the library refuses a French table as
    # too messy, and its guess at the language takes some Windows files for a Mac's.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, language_threshold=2).best()
    return None if match is None else str(match)
