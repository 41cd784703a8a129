"""A compiled formula, and the ways to get one."""

from functools import cached_property

from designer.expressions.checks import Test, compile_test
from designer.expressions.compiler import Compiler
from designer.expressions.emptiness import Needs, needs_of
from designer.expressions.evaluation import Context, Evaluation, nested_too_deeply
from designer.expressions.parser import parse
from designer.expressions.syntax import Literal, Name, Path, Tree
from designer.expressions.templates import parse_marked, parse_several, parse_template, parse_text
from flowstudio.sdk import Json, Value


class Expression:
    """Holds no state of its own, so any number of runs can share one."""

    def __init__(self, tree: Tree) -> None:
        compiler = Compiler()
        self._tree = tree
        self._run = compiler.compile(tree)
        self._builds = not (isinstance(tree, Literal | Name) or (isinstance(tree, Path) and type(tree.start) is Name))

        references = compiler.references
        self.variables = frozenset(references.variables)
        """The first words that it reads, `input` and `env` among them."""
        self.nodes = frozenset(references.nodes)
        self.guarded_variables = frozenset(references.guarded_variables)
        """Those whose absence it allows for, with `??`, `== null` or `is_empty`."""
        self.guarded_nodes = frozenset(references.guarded_nodes)
        self.env = None if references.env is None else frozenset(references.env)
        """The names under `env` that it reads, or None if it may read any."""

    def evaluate(self, context: Context) -> Value:
        """The result may share parts with the context's values and with other results: never change it."""
        return self.evaluate_within(Evaluation(context))

    def evaluate_within(self, evaluation: Evaluation) -> Value:
        """For many evaluations that share one allowance of work."""
        try:
            value = self._run(evaluation)
        except RecursionError:
            raise nested_too_deeply() from None
        if self._builds and isinstance(value, list | dict):
            evaluation.weigh(value)
        return value

    def test(self, context: Context) -> tuple[bool, list[Json]]:
        """Whether it holds, and a check for each comparison or bare value that was tried."""
        checks: list[Json] = []
        try:
            return self._test(Evaluation(context), checks), checks
        except RecursionError:
            raise nested_too_deeply() from None

    @cached_property
    def needs(self) -> Needs:
        return needs_of(self._tree)

    @cached_property
    def _test(self) -> Test:
        return compile_test(self._tree)


def compile_expression(source: str) -> Expression:
    """A bare formula; `${…}` round it is accepted."""
    return Expression(parse(source))


def compile_template(value: Value) -> Expression:
    """Any setting, with `${…}` in its texts at any depth."""
    return Expression(parse_template(value))


def compile_url(text: str) -> Expression:
    """Like a template, but the values written into the path or query are escaped."""
    return Expression(parse_text(text, is_url=True))


def compile_marked(text: str) -> Expression:
    """For text in another language, which keeps its values apart: see `flowstudio.sdk.marks`."""
    return Expression(parse_marked(text))


def compile_several(value: Value) -> Expression:
    """Like a template, but `${one}, ${other}` is a list of the two."""
    return Expression(parse_several(value))
