"""The `http` node's forms, files and pages."""

import email
import email.policy

import pytest
from aiohttp import web

from tests.services.bench import fate

ITEMS = [{"id": number} for number in range(1, 8)]
BYTES = bytes(range(256))


async def test_a_body_goes_as_a_form_a_form_with_files_or_a_file(bench, service):
    file = await bench.files.write('发票 "1".pdf', "application/pdf", BYTES)
    post = {"method": "POST", "url": service.url}
    await bench.output("http", post | {"send_as": "form", "body": {"to": "+1 &2", "tag": [1, 2], "none": None}})
    await bench.output(
        "http", post | {"send_as": "multipart", "body": {'a"\r\nb': "é", "scan": ["${file}"]}}, {"file": file}
    )
    await bench.output("http", post | {"send_as": "file", "body": "${file}"}, {"file": file})
    form, multipart, alone = service.calls
    assert (form.body, form.headers["Content-Type"]) == (
        b"to=%2B1%20%262&tag=1&tag=2",
        "application/x-www-form-urlencoded",
    )
    assert (alone.body, alone.headers["Content-Type"]) == (BYTES, "application/pdf")
    whole = f"Content-Type: {multipart.headers['Content-Type']}\r\n\r\n".encode() + multipart.body
    text, scan = email.message_from_bytes(whole, policy=email.policy.HTTP).iter_parts()
    assert (text["Content-Disposition"].params["name"], text.get_payload(decode=True)) == ("a%22%0D%0Ab", "é".encode())
    assert (scan.get_filename(), scan.get_payload(decode=True)) == ("发票 %221%22.pdf", BYTES)


async def test_a_files_record_that_a_flow_rewrote_adds_no_header(bench, service):
    file = await bench.files.write("a.pdf", "", b"scan") | {"name": "../b\r\n.pdf", "type": "a/b\r\n\r\nplanted"}
    post = {"method": "POST", "url": service.url, "send_as": "multipart", "body": {"scan": "${file}"}}
    await bench.output("http", post, {"file": file})
    assert b'filename="b.pdf"\r\nContent-Type: application/pdf\r\n\r\nscan\r\n' in service.calls[0].body


@pytest.mark.parametrize("send_as", ["form", "multipart", "file"])
async def test_a_body_of_the_wrong_kind_sends_nothing(bench, service, send_as):
    failure = await bench.failure("http", {"method": "POST", "url": service.url, "send_as": send_as, "body": "text"})
    assert (failure.code, service.calls) == ("type_error", [])


@pytest.mark.parametrize(
    ("disposition", "name"),
    [
        ("", "price list.bin"),
        ('attachment; filename="../../a.pdf"', "a.pdf"),
        ("attachment; filename*=UTF-8''%E5%8F%91%E7%A5%A8.pdf; filename=bill.pdf", "发票.pdf"),
    ],
)
async def test_a_download_is_a_file_without_the_secret(bench, service, disposition, name):
    async def echo(request):
        return web.Response(
            body=BYTES + request.headers["Authorization"].encode(), headers={"Content-Disposition": disposition}
        )

    service.handle("/price list.bin", echo)
    bench.add("bearer", {}, {"token": "sk_live_4242"}, [service.url])
    file = (
        await bench.output("http", {"url": f"{service.url}/price%20list.bin", "reply": "file", "credential": "bearer"})
    )["body"]
    assert (file["name"], await bench.files.read(file)) == (name, BYTES + b"Bearer [secret]")


@pytest.fixture
def paged(service):
    """Three items a page, in every manner at once."""

    async def page(request):
        asked = {**request.query, **(await request.json() if request.method == "POST" else {})}
        start = (int(asked["page"]) - 1) * 3 if "page" in asked else int(asked.get("from") or 0)
        following = start + 3 if start + 3 < len(ITEMS) else None
        address = following and f"/items?from={following}"
        body = {
            "result": {"items": ITEMS[start : start + 3]},
            "meta": {"cursor": following},
            "@odata.nextLink": address,
        }
        links = ['</items?a=1,2>; rel="prev"', *([f'<{address}>; title="on"; rel="next"'] if address else [])]
        return web.json_response(body, headers={"Link": ", ".join(links)})

    service.handle("/items", page)
    return {
        "url": f"{service.url}/items?keep=a%2Fb",
        "reply": "pages",
        "items_at": "result.items",
        "page_parameter": "from",
    }


@pytest.mark.parametrize(
    ("manner", "calls"),
    [
        ({"paging": "page", "page_parameter": "page"}, 5),
        ({"paging": "offset"}, 4),
        ({"paging": "last"}, 4),
        ({"paging": "cursor", "next_at": "meta.cursor"}, 3),
        ({"paging": "cursor", "next_at": "meta.cursor", "method": "POST", "body": {"from": None}}, 3),
        ({"paging": "address", "next_at": "@odata.nextLink"}, 3),
        ({"paging": "link"}, 3),
    ],
)
async def test_pages_make_one_list(bench, service, paged, manner, calls):
    output = await bench.output("http", paged | manner)
    assert (output["body"], output["next"], service.calls[0].query["keep"]) == (ITEMS, None, "a/b")
    assert len({call.headers["Idempotency-Key"] for call in service.calls}) == len(service.calls) == calls


async def test_at_its_limit_it_fails_or_says_where_to_go_on(bench, paged):
    limited = paged | {"paging": "cursor", "next_at": "meta.cursor", "most_pages": 2}
    assert (await bench.failure("http", limited)).code == "too_many_pages"
    first = await bench.output("http", limited | {"at_most_pages": "stop"})
    rest = await bench.output("http", limited | {"query": {"from": first["next"]}})
    assert first["body"] + rest["body"] == ITEMS


def script(service, *replies):
    left = list(replies)

    async def answer(_request):
        reply = left.pop(0)
        return web.Response(status=reply) if isinstance(reply, int) else web.json_response(reply)

    service.handle("/items", answer)


async def test_an_empty_page_ends_the_list_unless_it_points_on(bench, service, paged):
    by_cursor = paged | {"paging": "cursor", "next_at": "next", "items_at": "items"}
    script(service, {"items": None, "next": "a"}, {"items": [1], "next": "b"}, {"items": [], "next": "b"})
    assert (await bench.output("http", by_cursor))["body"] == [1]
    script(service, [1], 204, 400)
    assert (await bench.output("http", paged | {"items_at": ""}))["body"] == [1]


@pytest.mark.parametrize(
    ("rest", "sign"),
    [
        ({"meta": {"cursor": "a"}}, "meta.cursor"),
        ({"paging": {"folowing": 2}}, "paging.folowing"),
        ({"hasMore": True}, "hasMore"),
        ({"total": 1, "has_more": False, "next": None, "nextSyncToken": "a"}, None),
    ],
)
async def test_a_reply_without_the_cursor_is_the_whole_list_unless_it_points_on(bench, service, paged, rest, sign):
    script(service, {"items": [{"next": "a"}], **rest})
    config = paged | {"paging": "cursor", "next_at": "following", "items_at": "items"}
    if sign:
        assert f"“{sign}” suggests more pages" in str(await bench.failure("http", config))
    else:
        assert (await bench.output("http", config))["pages"] == 1


async def test_a_service_that_counts_from_0_does_not_lose_its_first_page(bench, service, paged):
    script(service, [2], [], [1])
    assert "has a page 0" in str(await bench.failure("http", paged | {"items_at": ""}))
    script(service, [1], [2], [])
    assert (await bench.output("http", paged | {"items_at": "", "query": {"from": 0}}))["body"] == [1, 2]


async def test_a_repeated_page_is_never_counted_twice(bench, service, paged):
    assert (await bench.failure("http", paged | {"page_parameter": "ignored"})).code == "repeated_page"
    script(service, [1], [2], [2], [1])
    assert (await bench.output("http", paged | {"items_at": ""}))["body"] == [1, 2]
    script(service, {"items": [1], "next": "a"}, {"items": [2], "next": "a"})
    by_cursor = paged | {"paging": "cursor", "next_at": "next", "items_at": "items"}
    assert (await bench.failure("http", by_cursor)).code == "repeated_page"


async def test_a_page_that_cannot_be_used_fails_the_whole_list(bench, service, paged):
    script(service, {"total": 1, "orders": [1]})
    assert "It has: orders." in str(await bench.failure("http", paged))
    script(service, {"items": [1], "next": f"http://localhost:{service.port}/items"})
    by_address = paged | {"paging": "address", "next_at": "next", "items_at": "items"}
    assert (await bench.failure("http", by_address)).code == "host_not_allowed"
    script(service, [1], 429)
    assert fate(await bench.failure("http", paged | {"items_at": "", "method": "POST"})) == (
        "http_error",
        "answered",
        True,
    )
