"""Short ways to write the flows of these tests."""

from itertools import pairwise
from uuid import uuid4


def node(node_id, kind="set", *, config=None, **keys):
    return {"id": node_id, "type": kind, "config": config or {}, **keys}


def start(*inputs):
    return node("start", "start", config={"inputs": list(inputs)})


def assign(node_id, /, parent=None, **values):
    return node(node_id, config={"values": values}, **({"parent": parent} if parent else {}))


def end(output=None, node_id="end", **keys):
    return node(node_id, "end", config={} if output is None else {"output": output}, **keys)


def wait(node_id, seconds, **keys):
    return node(node_id, "wait", config={"seconds": seconds}, **keys)


def call(node_id, url, method="GET", body=None, **keys):
    return node(node_id, "http", config={"url": url, "method": method, "body": body}, **keys)


def for_each(node_id, items, *, parent=None, **config):
    return node(node_id, "for_each", config={"items": items, **config}, **({"parent": parent} if parent else {}))


def subflow(node_id, key, given=None, **keys):
    return node(node_id, "subflow", config={"flow": key, "input": given or {}}, **keys)


def edge(source, target, when=None, port=None):
    optional = {"when": when, "port": port}
    return {"from": source, "to": target, **{key: value for key, value in optional.items() if value}}


def path(*ids):
    return [edge(source, target) for source, target in pairwise(ids)]


def flow(nodes, edges=None, key=None, **settings):
    """With no edges given, the nodes of each level follow each other."""
    if edges is None:
        levels = {each.get("parent"): [] for each in nodes}
        for each in nodes:
            levels[each.get("parent")].append(each["id"])
        edges = [link for ids in levels.values() for link in path(*ids)]
    key = key or f"flow-{uuid4().hex[:8]}"
    return {"name": key, "key": key, "settings": settings, "nodes": nodes, "edges": edges}


def expense():
    return flow(
        [
            start({"name": "amount", "type": "number", "required": True}),
            assign("tax", tax="${amount * 0.2}"),
            assign("manager", route="manager"),
            assign("auto", route="auto"),
            end({"tax": "${tax}", "route": "${route}"}),
        ],
        [
            edge("start", "tax"),
            edge("tax", "manager", "amount > 5000"),
            *path("tax", "auto", "end"),
            edge("manager", "end"),
        ],
    )


def begin(api, flow_id, given=None, wait=0, **headers):
    return api.post(f"flows/{flow_id}/runs/?wait={wait}", {"input": given or {}}, headers).expect(201)


def run(api, document, given=None):
    """Publish the flow and run it to its end."""
    return begin(api, api.publish(document), given, wait=60)


def steps_of(api, run_id):
    return api.get(f"runs/{run_id}/steps/").expect(200)["results"]
