from concurrent.futures import ThreadPoolExecutor

import pytest

from designer.models import Flow
from designer.versions import freeze_draft
from flowstudio.accounts.api import ApiError
from flowstudio.sdk import Json
from tests.designer.sketch import sets, sketch


def answering(answer: int, **more: object) -> Json:
    return sketch("start > a", a=sets(answer=answer) | {"position": {"x": 10, "y": 20}}) | more


def save(api, flow: int, document: Json) -> Json:
    revision = api.get(f"flows/{flow}/").expect(200)["revision"]
    return api.put(f"flows/{flow}/", {"revision": revision, "document": document}).expect(200)


def answer(holder: Json) -> int:
    return holder["document"]["nodes"][1]["config"]["values"]["answer"]


def test_publishing_freezes_the_draft_with_its_note_and_author(api, api_as):
    flow = api.publish(answering(1))
    assert api.get(f"flows/{flow}/").expect(200)["changed"] is False
    assert save(api, flow, answering(2))["changed"] is True

    api_as("editor").post(f"flows/{flow}/publish/", {"note": "Two is better"}).expect(200)

    history = api.get(f"flows/{flow}/versions/").expect(200)["results"]
    assert [(each["version"], each["note"], each["author"]) for each in history] == [
        (2, "Two is better", "editor"),
        (1, "", "admin"),
    ]
    assert answer(api.get(f"flows/{flow}/versions/1/").expect(200)) == 1
    api.get(f"flows/{flow}/versions/3/").expect(404)


def test_an_unchanged_draft_is_not_published_twice(api):
    flow = api.publish(answering(1))
    assert api.post(f"flows/{flow}/publish/").expect(200)["version"] == 1


def test_a_draft_that_the_publisher_has_not_seen_is_not_published(api):
    flow = api.publish(answering(1))
    revision = save(api, flow, answering(2))["revision"]
    assert api.post(f"flows/{flow}/publish/", {"revision": revision - 1}).expect(409)["code"] == "stale_revision"
    assert api.post(f"flows/{flow}/publish/", {"revision": revision}).expect(200)["version"] == 2


def test_a_draft_with_errors_is_neither_published_nor_frozen(api):
    flow = api.publish(answering(1))
    save(api, flow, sketch("a > b"))
    assert api.post(f"flows/{flow}/publish/").expect(400)["problems"][0]["code"] == "no_start"
    assert api.get(f"flows/{flow}/").expect(200)["published"] == 1
    with pytest.raises(ApiError, match="has errors"):
        freeze_draft(Flow.objects.get(pk=flow))


def test_a_frozen_draft_is_reused_until_it_changes_and_stays_out_of_the_history(api):
    flow = Flow.objects.get(pk=api.publish(answering(1)))
    first = freeze_draft(flow)
    assert freeze_draft(flow) == first
    save(api, flow.pk, answering(2))
    assert answer({"document": freeze_draft(flow).content}) == 2
    assert len(api.get(f"flows/{flow.pk}/versions/").expect(200)["results"]) == 1


def test_restoring_changes_the_draft_and_nothing_else(api):
    flow = api.publish(answering(1))
    revision = save(api, flow, answering(2))["revision"]
    api.post(f"flows/{flow}/versions/1/restore/", {"revision": revision - 1}).expect(409)
    restored = api.post(f"flows/{flow}/versions/1/restore/", {"revision": revision}).expect(200)
    assert (answer(restored), restored["published"], restored["changed"]) == (1, 1, False)


def test_rolling_back_publishes_a_copy_and_leaves_the_draft(api):
    flow = api.publish(answering(1, settings={"concurrency": 4}))
    save(api, flow, answering(2))
    api.post(f"flows/{flow}/publish/").expect(200)
    assert Flow.objects.get(pk=flow).concurrency is None

    version = api.post(f"flows/{flow}/versions/1/roll-back/", {"note": "Broke refunds"}).expect(200)

    assert (version["version"], version["copy_of"], version["note"]) == (3, 1, "Broke refunds")
    assert answer(api.get(f"flows/{flow}/versions/3/").expect(200)) == 1
    assert answer(api.get(f"flows/{flow}/").expect(200)) == 2
    assert Flow.objects.get(pk=flow).concurrency == 4


def test_editors_who_save_and_publish_at_once_lose_nothing(studio):
    api, ids = studio.api, ["a", "b", "c", "d"]
    flow = api.post("flows/", sketch("; ".join(f"start > {node_id}" for node_id in ids))).expect(201)
    base = flow["document"]

    def edit_and_publish(node_id: str) -> int:
        nodes = [node | {"name": "Edited"} if node["id"] == node_id else node for node in base["nodes"]]
        api.post(f"flows/{flow['id']}/merge/", {"base": base, "document": base | {"nodes": nodes}}).expect(200)
        return api.post(f"flows/{flow['id']}/publish/").expect(200)["version"]

    with ThreadPoolExecutor(len(ids)) as editors:
        newest = max(editors.map(edit_and_publish, ids))

    published = api.get(f"flows/{flow['id']}/versions/{newest}/").expect(200)["document"]
    assert [node["id"] for node in published["nodes"] if node.get("name")] == ids
