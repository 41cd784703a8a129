"""How much one formula may be and do. It runs on a worker's event loop, where it holds up every other run."""

MAX_SOURCE_LENGTH = 10_000
MAX_DEPTH = 100
"""Of a formula and of a value that it builds. Much higher, and code that walks either runs out of stack."""

MAX_WORK = 10_000_000
"""Units of about a tenth of a microsecond. Work is counted, not timed, so every machine gives the same result."""
CHARACTERS_PER_UNIT = 20

MAX_VALUES = 3_000_000
MAX_CHARACTERS = 50_000_000
"""Of a built value as it would be written out: a part that appears twice counts twice."""

DIGITS = 50
