"""Moved: import these from cardgen.proof.rule_answers."""

from cardgen.proof.rule_answers import AnswerTables

__all__ = ["AnswerTables"]
