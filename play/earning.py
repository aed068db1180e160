"""Ties an award of XP to the finds and fights that it counted."""

from journal.moves import Move


def claim_on(move: Move, number: int) -> str:
    return f"{move.campaign.key}:xp:{number}"


def earns(move: Move) -> None:
    """An award that counts this move will depend on it, and be undone with it."""
    move.trail.claims.append(claim_on(move, move.number))
