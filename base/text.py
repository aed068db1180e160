import unicodedata


def folded(text: str) -> str:
    """Without case or accents, so that "citta" finds "Città"."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
