"""Moved: import these from cardgen.proof.rule_checks."""

from cardgen.proof.rule_checks import as_last_round, read_deal, read_round

__all__ = ["as_last_round", "read_deal", "read_round"]
