import pytest

from tests.browser.gestures import Designer
from tests.designer.sketch import sketch


@pytest.fixture
def draw(page, embedded):
    """Opens a new `sketch` in the designer. A node without a name shows its id."""

    def opened(wires, **nodes):
        flow = sketch(wires, **nodes)
        return Designer.create(
            page, embedded, flow | {"nodes": [{"name": node["id"]} | node for node in flow["nodes"]]}
        )

    return opened
