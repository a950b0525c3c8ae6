"""Notice a setting that can have no effect, which would otherwise pass in silence."""

from collections.abc import Iterable, Iterator

from cardgen.game.nodes import Node, parameters_of
from cardgen.game.schema.elements import GroupSpec, Inset, TextSpec
from cardgen.origins import Origin
from cardgen.phrases import suggest
from cardgen.problems import Problem, problem_at


def idle_settings(node: Node) -> Iterator[Problem]:
    spec = node.spec
    if spec.repeat and spec.repeat.where and spec.repeat.over is None:
        remedy = 'Repeat with over = "cards", or choose the cards with `when`.'
        yield problem_at(node.origin_of("repeat"), "warning", "`where` needs `over`", remedy)
    if not isinstance(spec, GroupSpec):
        return
    read = sorted({column for child in node.children for column in child.columns})
    for name in (name for name in parameters_of(spec) if name not in read):
        origin = node.origin_of("parameters").at_subkey(name)
        remedy = suggest(name, read) if read else f"Write {{{name}}} where its value should go."
        yield problem_at(origin, "warning", f'nothing in the group reads "{name}"', remedy)
    for child in node.children if spec.stack else ():
        text = child.spec
        if isinstance(text, TextSpec) and isinstance(text.box, str | Inset) and not text.arc:
            cause = "with this box the text is no part of the stack, and may print over it"
            yield problem_at(
                child.box_origin, "warning", cause, "Drop the box, or move the text out."
            )
    idle = {"gap"} if spec.hug else {"gap", "align", "valign"}
    for key in sorted(idle & spec.given) if spec.stack is None else ():
        remedy = 'Add stack = "down" or "across".'
        yield problem_at(node.origin_of(key), "warning", f"`{key}` needs a stack", remedy)


def idle_keywords(nodes: Iterable[Node], keywords: Origin) -> Iterator[Problem]:
    if not any(isinstance(node.spec, TextSpec) and node.spec.markup for node in nodes):
        remedy = "Add markup = true to the text elements that should have them."
        yield problem_at(keywords, "note", "no text applies the keywords", remedy)
