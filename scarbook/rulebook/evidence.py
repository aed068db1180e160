"""What `benchmarks/danger.py` found, for the rules page. It fails if these figures are stale."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Evidence:
    encounters: int
    correlation: float
    """Spearman's, between the shares of the party felled here and in B/X."""
    correlation_without: float
    """With no armour or stakes from the foes' numbers."""
    rounds: float
    classic_rounds: float
    felled: float
    classic_felled: float


EVIDENCE = Evidence(
    120, 0.84, 0.81, rounds=4.6, classic_rounds=5.3, felled=0.29, classic_felled=0.48
)
