"""A workspace's values: those that an admin named, and the product's own, whose names begin with `$`."""

from flowstudio.accounts.models import Workspace
from flowstudio.sdk import Failure, Json, from_json, say, to_json, to_json_text

MOST_KILOBYTES = 64
"""For all that an admin named. A run that reads them keeps a copy."""


def named(values: Json) -> Json:
    return {name: value for name, value in values.items() if not name.startswith("$")}


def change_values(workspace: Workspace, changes: Json) -> tuple[Json, Json]:
    """Null removes a value. Gives the named ones, before and after. Call it in a transaction."""
    row = Workspace.objects.filter(pk=workspace.pk)
    old = from_json(row.select_for_update(no_key=True).get().env)
    new = {name: value for name, value in sorted((old | changes).items()) if value is not None}
    if len(to_json(named(new))) > MOST_KILOBYTES * 1024:
        problem = say("The values may take up {limit} KB together.", limit=MOST_KILOBYTES)
        raise Failure("too_large", problem, field="value")
    row.update(env=to_json_text(new))
    return named(old), named(new)
