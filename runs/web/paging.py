"""Fetches page after page of a list. It gives the whole list or fails, unless it was told to stop at its limit."""

from dataclasses import replace
from hashlib import sha256
from urllib.parse import parse_qs, unquote_plus, urljoin, urlsplit

from designer.expressions import as_number, as_text
from flowstudio.sdk import Context, Failure, HttpReply, HttpRequest, Json, Value, say, to_json
from flowstudio.sdk.replies import read_body
from runs.web.calls import as_form, build_request, exchange
from runs.web.page import check_is_last, items_in, next_link, value_at

MOST_MEGABYTES = 20
_COUNTED_FROM = {"page": 1, "offset": 0}
_BY_ADDRESS = ("link", "address")
_BY_REPLY = ("cursor", "address", "link")


async def fetch_pages(settings: Json, context: Context) -> Json:
    first = await build_request(settings, context)
    given = _given_position(settings, first)
    output = await _fetch_from(
        _COUNTED_FROM.get(settings["paging"]) if given is None else given, first, settings, context
    )
    if settings["paging"] == "page" and given is None and first.method == "GET":
        await _check_page_zero(output["body"], first, settings, context)
    return output


async def _fetch_from(position: Value, first: HttpRequest, settings: Json, context: Context) -> Json:
    kind = settings["paging"]
    items: list[Value] = []
    pages: list[bytes] = []
    """A digest of each."""
    size = 0
    while True:
        request = await _request_at(position, len(pages), settings, first, context)
        reply = await exchange(request, context, follows_others=bool(pages))
        body = read_body(reply)
        page = items_in(body, settings["items_at"] or "")
        digest = sha256(to_json(page)).digest()
        # Some services answer any number past the end with the last page. A repeated first page may mean otherwise.
        if kind == "page" and len(pages) > 1 and digest == pages[-1]:
            return _output(reply, items, len(pages), None)
        following = _next_position(position, page, body, reply, request, settings)
        if page and (digest in pages or following == position is not None):
            problem = say(
                "Page {number} repeats an earlier one. Check how the pages are asked for.", number=len(pages) + 1
            )
            raise Failure("repeated_page", problem, field="paging")
        items += page
        pages.append(digest)
        size += len(reply.body)
        if size > MOST_MEGABYTES * 1024 * 1024:
            problem = say("The pages take over {most} MB together. Fetch fewer in one step.", most=MOST_MEGABYTES)
            raise Failure("reply_too_large", problem, field="most_pages")
        if following in (None, position):
            if len(pages) == 1 and kind in _BY_REPLY and settings["at_most_pages"] != "stop":
                check_is_last(body, reply, settings["next_at"] or "")
            return _output(reply, items, len(pages), None)
        if len(pages) >= settings["most_pages"]:
            if settings["at_most_pages"] == "stop":
                return _output(reply, items, len(pages), following)
            problem = say("The list does not end within {most} pages. Raise the limit.", most=len(pages))
            raise Failure("too_many_pages", problem, field="most_pages")
        position = following


def _output(reply: HttpReply, items: list[Value], pages: int, following: Value) -> Json:
    return {"status": reply.status, "headers": reply.headers, "body": items, "pages": pages, "next": following}


async def _check_page_zero(items: list[Value], first: HttpRequest, settings: Json, context: Context) -> None:
    """A service that counts from 1 refuses it, or gives nothing new."""
    reply = await context.http(await _request_at(0, -1, settings, first, context))
    body, path = read_body(reply), settings["items_at"]
    page = value_at(body, path) if path else body
    if reply.status < 300 and page and isinstance(page, list) and {*map(to_json, page)}.isdisjoint(map(to_json, items)):
        problem = say(
            "The service has a page 0, which would be left out. Give the query parameter “{name}” the number of the "
            "first page.",
            name=settings["page_parameter"],
        )
        raise Failure("bad_page", problem, field="query")


def _given_position(settings: Json, first: HttpRequest) -> Value:
    """The address, cursor or number that the request itself starts from."""
    if settings["paging"] in _BY_ADDRESS:
        return first.url
    name = settings["page_parameter"]
    in_address = parse_qs(urlsplit(first.url).query).get(name, [None])[-1]
    given: Value = settings["body"][name] if _goes_in_body(settings) else in_address
    return int(as_number(given)) if given is not None and settings["paging"] in _COUNTED_FROM else given


def _goes_in_body(settings: Json) -> bool:
    return isinstance(settings["body"], dict) and settings["page_parameter"] in settings["body"]


async def _request_at(position: Value, index: int, settings: Json, first: HttpRequest, context: Context) -> HttpRequest:
    name = settings["page_parameter"]
    if settings["paging"] in _BY_ADDRESS:
        request = replace(first, url=as_text(position))
    elif _goes_in_body(settings):
        request = await build_request(settings | {"body": settings["body"] | {name: position}}, context)
    else:
        address, _, query = first.url.partition("?")
        others = [pair for pair in query.split("&") if unquote_plus(pair.partition("=")[0]) != name]
        request = replace(first, url=f"{address}?{'&'.join(filter(None, [*others, as_form({name: position})]))}")
    # Under the first page's key, a service would answer with the first page.
    keys = {key: f"{text}-{index}" for key, text in first.headers.items() if index and key.lower() == "idempotency-key"}
    return replace(request, headers=request.headers | keys)


def _next_position(
    position: Value, page: list[Value], body: Value, reply: HttpReply, request: HttpRequest, settings: Json
) -> Value:
    match settings["paging"]:
        case "link":
            return _next_address(next_link(reply), request)
        case "address":
            return _next_address(as_text(value_at(body, settings["next_at"] or "") or ""), request)
        case "cursor":
            return value_at(body, settings["next_at"] or "") or None
        case _ if not page:
            return None
        case "last":
            if (key := value_at(page[-1], settings["key_at"])) is None:
                raise Failure(
                    "bad_page", say("The last item has no “{name}”.", name=settings["key_at"]), field="key_at"
                )
            return key
        case kind:
            return as_number(position) + (1 if kind == "page" else len(page))


def _next_address(text: str, request: HttpRequest) -> str | None:
    """Only on the same site, since the request's headers go along."""
    if not text:
        return None
    try:
        address = urljoin(request.url, text)
    except ValueError:
        address = ""
    if _site(address) != _site(request.url):
        raise Failure("host_not_allowed", say("The next page is on another site: {address}", address=text))
    return address


def _site(address: str) -> tuple[str, str]:
    scheme, host, *_ = urlsplit(address.lower())
    return scheme, host.removesuffix(":443" if scheme == "https" else ":80")
