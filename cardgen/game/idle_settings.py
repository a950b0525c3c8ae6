"""Notice a setting of a group that can have no effect, which would otherwise pass in silence."""

from collections.abc import Iterator

from cardgen.game.nodes import Node, parameters_of
from cardgen.game.schema.elements import GroupSpec
from cardgen.phrases import suggest
from cardgen.problems import Problem, problem_at


def idle_settings(node: Node) -> Iterator[Problem]:
    spec = node.spec
    if not isinstance(spec, GroupSpec):
        return
    read = sorted({column for child in node.children for column in child.columns})
    for name in (name for name in parameters_of(spec) if name not in read):
        origin = node.origin_of("parameters").at_subkey(name)
        remedy = suggest(name, read) if read else f"Write {{{name}}} where its value should go."
        yield problem_at(origin, "warning", f'nothing in the group reads "{name}"', remedy)
    idle = {"gap"} if spec.hug else {"gap", "align", "valign"}
    for key in sorted(idle & spec.model_fields_set) if spec.stack is None else ():
        remedy = 'Add stack = "down" or "across".'
        yield problem_at(node.origin_of(key), "warning", f"`{key}` needs a stack", remedy)
