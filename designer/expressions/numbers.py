"""Exact decimal arithmetic. A whole number is always an `int`."""

import decimal
import re
from collections.abc import Callable
from decimal import Decimal
from typing import TypeAlias

from designer.expressions.limits import DIGITS
from flowstudio.sdk import Failure, Value, say

Number: TypeAlias = int | Decimal

LIMIT: int = 10**DIGITS
RESULTS = decimal.Context(prec=DIGITS, rounding=decimal.ROUND_HALF_UP, Emax=DIGITS - 1, Emin=-DIGITS)

# Data may hold longer numbers than arithmetic gives, such as 1e300, but none so long that using it takes time.
_DATA_DIGITS = 400
_DATA_LIMIT = 10**_DATA_DIGITS
_DATA = decimal.Context(prec=_DATA_DIGITS, Emax=_DATA_DIGITS, Emin=-_DATA_DIGITS, traps=[decimal.Rounded])
_WIDE = decimal.Context(prec=2 * _DATA_DIGITS)
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


def number_in(value: Value) -> Number | None:
    """The number that a value is, or that it spells as plain text."""
    if type(value) is int or type(value) is Decimal:
        return _usable(value)
    if type(value) is str and len(value) <= 2 * DIGITS and _PLAIN.fullmatch(value):
        return Decimal(value) if "." in value else int(value)
    return None


def tidy(number: Decimal) -> Number:
    """Without trailing zeros."""
    return int(number) if number == number.to_integral_value() else number.normalize(_WIDE)


def calculate(operation: Callable[[Number, Number], Decimal], left: Number, right: Number) -> Number:
    try:
        return tidy(operation(left, right))
    except decimal.DecimalException:
        raise _too_many_digits() from None


def divide(left: Number, right: Number) -> Decimal:
    return RESULTS.divide(left, _divisor(right))


def remainder(left: Number, right: Number) -> Decimal:
    """With the divisor's sign, as a spreadsheet's MOD."""
    rest = RESULTS.remainder(left, _divisor(right))
    return RESULTS.add(rest, right) if rest and (rest < 0) != (right < 0) else rest


def rounded(number: Number, places: int, rounding: str = decimal.ROUND_HALF_UP) -> Number:
    exact = Decimal(number)
    if -places <= int(exact.as_tuple().exponent):
        return tidy(exact)
    step = Decimal((0, (1,), min(-places, DIGITS)))
    return tidy(exact.quantize(step, rounding, _WIDE))


def write_number(number: Number, *, grouped: bool = False) -> str:
    """In full: no exponent and no trailing zeros."""
    usable = _usable(number)
    plain = usable if isinstance(usable, int) else tidy(usable)
    return format(plain, ("," if grouped else "") + ("d" if isinstance(plain, int) else "f"))


def _too_many_digits() -> Failure:
    return Failure("number_too_large", say("A number can have up to {digits} digits.", digits=DIGITS))


def _usable(number: Number) -> Number:
    if isinstance(number, Decimal):
        try:
            return _DATA.plus(number)
        except decimal.Rounded:
            raise _too_many_digits() from None
    if abs(number) >= _DATA_LIMIT:
        raise _too_many_digits()
    return number


def _divisor(number: Number) -> Number:
    if not number:
        raise Failure(
            "division_by_zero", say("This divides by zero. Check for zero first, as in if(b == 0, 0, a / b).")
        )
    return number
