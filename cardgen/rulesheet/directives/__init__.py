"""The {{directives}} that stand for generated parts of a rulesheet."""
