"""Python changes a list for all who hold it, and R changes a copy. So no one else may hold it."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from . import model
from .kinds import ANY, Kind


def is_safe(
    helper: model.Helper, change: ast.stmt, values: ast.expr, kinds: dict[ast.AST, Kind]
) -> bool:
    """Whether a statement changes a list that this helper made and has not passed on."""
    if not isinstance(values, ast.Name) or values.id in helper.args:
        return False
    root = ast.Module(helper.body, [])
    parents = {child: node for node in ast.walk(root) for child in ast.iter_child_nodes(node)}

    def around(node: ast.AST) -> Iterator[ast.AST]:
        while node in parents:
            yield (node := parents[node])

    mentions = [n for n in ast.walk(root) if isinstance(n, ast.Name) and n.id == values.id]
    makers = [parents[each] for each in mentions if isinstance(each.ctx, ast.Store)]
    sources = (getattr(each, "value", None) for each in makers)
    if not all(isinstance(each, ast.List | ast.ListComp | ast.BinOp) for each in sources):
        return False
    # A loop that makes the list anew starts afresh each time.
    loops = {each for each in around(change) if isinstance(each, ast.For)}
    loops -= {each for maker in makers for each in around(maker)}
    for each in mentions:
        if isinstance(each.ctx, ast.Store) or any(isinstance(n, ast.Return) for n in around(each)):
            continue
        comes_first = each.lineno <= change.lineno or loops & {*around(each)}
        if comes_first and _holds(each, parents, [*around(change)], kinds):
            return False
    return True


def _holds(
    node: ast.AST, parents: dict[ast.AST, ast.AST], outer: list[ast.AST], kinds: dict[ast.AST, Kind]
) -> bool:
    """Whether a mention of a list may leave something holding it, during a change in `outer`."""
    match parent := parents[node]:
        case ast.For():
            return parent in outer
        case ast.Call(ast.Name("zip")):
            return _holds(parent, parents, outer, kinds)
        case ast.Call(ast.Attribute(_, "append")):
            return True
        case ast.Call():
            return kinds.get(parent, ANY).base in ("list", "tuple", "record", "any")
        case ast.Subscript() | ast.Attribute() | ast.Starred() | ast.comprehension():
            return False
    return not isinstance(parent, ast.BinOp | ast.Compare)
