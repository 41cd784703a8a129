"""The flows that are measured."""

from tests.runs.flows import assign, edge, end, flow, for_each, node, path, start


def chain(length):
    return flow([start(), *(assign(f"s{i}", n="${(n ?? 0) + 1}") for i in range(length)), end("${n}")])


def loop(items):
    body = assign("price", "loop", gross="${item * 1.2}")
    return flow(
        [start(), for_each("loop", f"range(0, {items})", collect="gross"), body, end("${len(nodes.loop.output)}")]
    )


def fan(width):
    branches = [assign(f"b{i}", **{f"v{i}": i}) for i in range(width)]
    return flow([start(), *branches, end()], [link for each in branches for link in path("start", each["id"], "end")])


def diamonds(count):
    nodes, edges = [start(), node("j0")], path("start", "j0")
    for i in range(count):
        nodes += [node(f"yes{i}"), node(f"no{i}"), node(f"j{i + 1}")]
        edges += [edge(f"j{i}", f"yes{i}", "true"), edge(f"yes{i}", f"j{i + 1}"), *path(f"j{i}", f"no{i}", f"j{i + 1}")]
    return flow(nodes, edges)
