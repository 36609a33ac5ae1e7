"""Tells which of our AIs a player imports, without running it."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from ai.lab.helpers import code_reached
from ai.own.finding import OUR_PLAYERS
from ai.own.imports import last_name, names_imported, texts_given, texts_in
from ai.registry import PLAYERS

# The names that give one of our AIs, by the board's size or by a setting.
LEADS_TO = {
    "strongest": ("montecarlo", "expert"),
    "review": ("montecarlo", "coach"),
    "ladder": ("montecarlo", "expert"),
    "choosing": ("montecarlo", "expert", "coach"),
}
OFFERED = {*OUR_PLAYERS, "strongest", "entry_named", "PLAYERS"}  # what `import *` may bring


def ais_used_by(file: Path) -> list[str]:
    """Return the names of the AIs that the file or its helpers import, in the registry's order."""
    nodes = [node for _, own in code_reached(file, nodes_that_may_run) for node in own]
    ours = [name.split(".") for name in dotted_names(nodes) if name.startswith(("ai.", "ui."))]
    words = {word for name in ours for word in name}
    for name in ours:
        if name[1] != "coach":  # which has a `review` of its own
            words.update(ai for word in name for ai in LEADS_TO.get(word, ()))
    if "entry_named" in words:
        words.update(texts_in(nodes))
    return [each.name for each in PLAYERS if words & {each.name, each.build.__name__, "PLAYERS"}]


def nodes_that_may_run(tree: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes, but for those that run only in a script. No tournament runs those."""
    unseen = [tree]
    while unseen:
        yield (node := unseen.pop())
        if isinstance(node, ast.If) and asks_if_main(node.test):
            unseen += node.orelse
        else:
            unseen += ast.iter_child_nodes(node)


def asks_if_main(test: ast.expr) -> bool:
    if not (isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)):
        return False
    sides = [test.left, *test.comparators]
    return "__name__" in map(last_name, sides) and "__main__" in texts_in(sides)


def dotted_names(nodes: list[ast.AST]) -> set[str]:
    """Return the whole name of all that the code imports, or takes from what it has imported."""
    names, meanings = set(names_imported(nodes)), meanings_in(nodes)
    own = {node.name for node in nodes if isinstance(node, ast.ClassDef | ast.FunctionDef)}
    starred = [name.removesuffix("*") for name in names if name.endswith(".*")]
    for node in nodes:
        if isinstance(node, ast.Name) and (node.id in meanings or node.id in own):
            continue
        if isinstance(node, ast.Name) and node.id in OFFERED:
            names.update(module + node.id for module in starred)
        names |= meanings_of(node, meanings)
    return names


def meanings_in(nodes: list[ast.AST]) -> dict[str, set[str]]:
    """Return what each imported name may stand for. Helpers pass them on, so all files count."""
    meanings: dict[str, set[str]] = defaultdict(set)
    for node in nodes:
        if isinstance(node, ast.Import):
            for each in node.names:
                first = each.name.partition(".")[0]
                meanings[each.asname or first].add(each.name if each.asname else first)
        elif isinstance(node, ast.ImportFrom):
            for each in node.names:
                meanings[each.asname or each.name].add(f"{node.module}.{each.name}")
        elif isinstance(node, ast.Assign) and (modules := set(names_imported([node.value]))):
            meanings[last_name(node.targets[0])] |= modules
    return meanings


def meanings_of(node: ast.AST, meanings: Mapping[str, set[str]]) -> set[str]:
    """Return the dotted names that `a.b`, `getattr(a, "b")` or `import_module("a").b` may be."""
    if isinstance(node, ast.Attribute):
        owner, name = node.value, node.attr
    elif isinstance(node, ast.Call) and node.args and (texts := texts_given(node, "getattr")):
        owner, name = node.args[0], texts[0]
    else:
        return set()
    attributes = [name]
    while isinstance(owner, ast.Attribute) and owner.attr not in meanings:
        attributes.insert(0, owner.attr)
        owner = owner.value
    starts = meanings.get(last_name(owner)) or names_imported([owner])
    return {".".join([start, *attributes]) for start in starts}
