"""The autograd lab: an engine for single numbers, from one node to a net that learns."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lclib import plot
from lclib.exercises import Array, Cases, Coding, Goal, Mistake, Rng, Tier, WrongForm, draws, lab
from lclib.exercises.definitions._digits import TRAINERS, Calls
from lclib.exercises.definitions._shared import DIFFERENTIATORS


class Scalar:
    """A blank record. These lines only list the fields that you will fill in."""

    value: float
    name: str
    links: list[tuple["Scalar", float]]
    grad: float


Answer = Callable[..., Any]
Operation = Callable[[Scalar], Scalar]
Unit = list[Scalar]  # its weights, and then its bias


def make_scalar(value: float, name: str = "", links: Sequence[Any] = ()) -> Scalar:
    """Return a new Scalar with this value, name and links, and a grad of 0."""
    node = Scalar()
    node.value = float(value)
    node.name = name
    node.links = list(links)
    node.grad = 0.0
    return node


def scalar_product(u: Scalar, v: Scalar) -> Scalar:
    """Return a new node, named "*", for the product of the nodes u and v."""
    return make_scalar(u.value * v.value, "*", [(u, v.value), (v, u.value)])


def scalar_sum(terms: Sequence[Scalar]) -> Scalar:
    """Return a new node, named "+", for the sum of a list of one or more nodes."""
    total = sum(term.value for term in terms)
    return make_scalar(total, "+", [(term, 1.0) for term in terms])


def scalar_tanh(u: Scalar) -> Scalar:
    """Return a new node, named "tanh", for the tanh of the node u."""
    z = math.tanh(u.value)
    return make_scalar(z, "tanh", [(u, 1 - z**2)])


def send_gradients(order: Sequence[Scalar]) -> None:
    """Set the grad of each node in the list to the slope of the last node by it."""
    for node in order:
        node.grad = 0.0
    order[-1].grad = 1.0
    for node in reversed(order):
        for source, slope in node.links:
            source.grad += node.grad * slope


def inputs_first(end: Scalar) -> list[Scalar]:
    """List end and all that it depends on: each node once, after its inputs."""
    order, seen = [], set()

    def place(node: Scalar) -> None:
        seen.add(node)
        for source, _ in node.links:
            if source not in seen:
                place(source)
        order.append(node)

    place(end)
    return order


def scalar_net(hidden: Sequence[Unit], output: Unit, x: Array, h: Operation) -> Scalar:
    """Return the node of the net's score for one sample x, of d plain numbers."""

    def activation(unit: Unit, inputs: Sequence[Scalar]) -> Scalar:
        products = [scalar_product(w, u) for w, u in zip(unit, inputs)]
        return scalar_sum(products + [unit[-1]])

    features = [make_scalar(number) for number in x]
    z = [h(activation(unit, features)) for unit in hidden]
    return activation(output, z)


def fit_scalar_net(X: Array, s: Array, h: Operation, rng: Rng, watch: Answer) -> Any:
    """Return (hidden, output), trained on points X (n, 2) with the signs s (n,)."""
    H, epochs = 16, 30
    hidden = [[make_scalar(rng.normal(0, 2)) for _ in range(3)] for _ in range(H)]
    output = [make_scalar(rng.normal(0, 0.1)) for _ in range(H + 1)]
    weights = [w for unit in [*hidden, output] for w in unit]
    for epoch in range(epochs):
        eps = 0.05 * (1 - epoch / epochs)
        for i in rng.permutation(len(X)):
            y = scalar_tanh(scalar_net(hidden, output, X[i], h))
            miss = scalar_sum([y, make_scalar(-s[i])])
            send_gradients(inputs_first(scalar_product(miss, miss)))
            for w in weights:
                w.value -= eps * w.grad
        watch(hidden, output)
    return hidden, output


def called_scalar(kind: Any) -> Any:
    """Python's error messages then use the name that the page does."""
    kind.__name__ = kind.__qualname__ = "Scalar"
    return kind


@called_scalar
class Record:
    """A node of the check's own, so that no check rests on the first step."""

    def __init__(self, value: float, name: str = "", links: Sequence[Any] = ()) -> None:
        self.value, self.name, self.links, self.grad = value, name, list(links), 0.0


def links_of(node: Any) -> list[Any]:
    """The links of what an answer calls a node, if it is one."""
    if node is None:
        raise WrongForm("A node is None. Is a `return` missing?")
    if isinstance(node, int | float | np.number):
        raise WrongForm("A plain number stands where a node belongs. It has no links to follow.")
    for field in "value", "name", "links", "grad":
        if not hasattr(node, field):
            raise WrongForm(f"The node has no field `{field}`.")
    if not isinstance(node.links, list | tuple) or not all(
        isinstance(link, list | tuple) and len(link) == 2 for link in node.links
    ):
        raise WrongForm("`links` must be a list of pairs, even if it has only one: [(u, slope)].")
    for source, slope in node.links:
        if not hasattr(source, "links") or not isinstance(slope, int | float | np.number):
            found = ", ".join(
                "node" if hasattr(x, "links") else "number" if np.isscalar(x) else type(x).__name__
                for x in (source, slope)
            )
            raise WrongForm(f"A link must be (node, number), and one of yours is ({found}).")
    return list(node.links)


def slope_to(leaf: Any, node: Any) -> float:
    """The derivative of a node by a leaf, as a sum over every path between them."""
    if node is leaf:
        return 1.0
    return sum((slope * slope_to(leaf, source) for source, slope in links_of(node)), 0.0)


def measured(node: Any, leaves: Sequence[Any], values: Sequence[float]) -> tuple[float, Any]:
    """A node's value, and its slope by each leaf. The leaves must still hold these values."""
    slopes = [slope_to(leaf, node) for leaf in leaves]
    if any(leaf.value != value or leaf.links for leaf, value in zip(leaves, values)):
        raise WrongForm("An input was changed. Make a new node: others may use the old one.")
    return node.value, slopes


def state_of(nodes: Any) -> list[Any]:
    """Which nodes these are, in order, and all that they hold but their gradients."""
    return [(id(node), node.value, list(vars(node)["links"])) for node in nodes]


def two_nodes(answer: Answer, x: float, value: float, name: str, slope: float) -> Any:
    leaf = answer(x)
    links_of(leaf)
    node = answer(value, name, [(leaf, slope)])
    links = links_of(node)
    if node is leaf or node.__hash__ is None:  # a later step keeps nodes in a set
        raise WrongForm("Make a new record in each call, with `Scalar()`.")
    if links_of(leaf) or len(links) != 1 or links[0][0] is not leaf:
        raise WrongForm("A node must keep just the links that it was given, and no copies.")
    values, names = [leaf.value, node.value], [leaf.name, node.name]
    slope, grads = links[0][1], [leaf.grad, node.grad]
    return values, names, slope, grads


def node_cases(rng: Rng) -> Cases:
    yield 3.0, 6.0, "double", 2.0
    for _ in range(draws.DRAWS):
        x, value, slope = draws.real(rng, 3, unit=draws.unit(rng)).tolist()
        yield x, value, str(rng.choice(["a", "loss", "+", "w1"])), slope


def multiply(answer: Answer, u: float, v: float) -> Any:
    leaves = [Record(u, "u"), Record(v, "v")]
    value, slopes = measured(answer(*leaves), leaves, [u, v])
    slope_of_square = measured(answer(leaves[0], leaves[0]), leaves, [u, v])[1][0]
    return value, slopes, slope_of_square


def product_cases(rng: Rng) -> Cases:
    yield from [(2.0, 3.0), (0.0, -4.0), (5.0, 0.0), (1.5, 1.5)]
    for _ in range(draws.DRAWS):
        yield tuple(draws.real(rng, 2, unit=draws.unit(rng)).tolist())


def add_up(answer: Answer, values: list[float], uses: list[int]) -> Any:
    """Term i is the node that holds values[uses[i]]."""
    leaves = [Record(value) for value in values]
    terms = [leaves[i] for i in uses]
    value, slopes = measured(answer(terms), leaves, values)
    if terms != [leaves[i] for i in uses]:
        raise WrongForm("The list `terms` has changed. Leave it as it was.")
    return value, slopes


def sum_cases(rng: Rng) -> Cases:
    yield from [([2.0, 3.0], [0, 1]), ([2.0, 3.0], [0, 0, 1]), ([4.0, 4.0, 0.0], [0, 1, 2])]
    yield [-2.0, 5.0, 7.0], [0]
    for _ in range(draws.DRAWS):
        n = draws.size(rng, 3, 5, long=20)
        uses = rng.integers(n, size=draws.size(rng, 2, 2 * n))
        yield draws.real(rng, n, unit=draws.unit(rng)).tolist(), uses.tolist()


def squash(answer: Answer, u: float) -> Any:
    leaf = Record(u, "u")
    value, (slope,) = measured(answer(leaf), [leaf], [u])
    return value, slope


def tanh_cases(rng: Rng) -> Cases:
    yield from [(0.5,), (0.0,), (-2.0,), (1000.0,), (-1000.0,)]
    for _ in range(draws.DRAWS):
        yield (round(rng.uniform(-3, 3), 4),)


def two_passes(answer: Answer, links: dict[str, list[tuple[str, float]]]) -> Any:
    """`links` has each node's links, by name. The second pass finds the first one's gradients."""
    nodes: dict[str, Record] = {}
    for name, its in links.items():
        nodes[name] = Record(len(nodes) + 2.0, name, [(nodes[u], slope) for u, slope in its])
    passes, before = [], state_of(nodes.values())
    for _ in range(2):
        order = list(nodes.values())
        answer(order)
        if state_of(nodes.values()) != before:
            raise WrongForm("A node's value or links have changed. Set only its `grad`.")
        if state_of(order) != before:
            raise WrongForm("The list `order` has changed. Leave it as it was.")
        passes.append([node.grad for node in nodes.values()])
    grads, grads_of_a_second_pass = passes
    return grads, grads_of_a_second_pass


def _wiring(rng: Rng) -> dict[str, list[str]]:
    """A random graph: each node's inputs, which come before it."""
    names = list("abcdefghijklmn"[: draws.size(rng, 5, 8, long=14)])
    inputs = {
        name: [str(u) for u in rng.choice(names[max(0, i - 4) : i], draws.size(rng, 1, 3))]
        for i, name in enumerate(names[2:], 2)
    }
    return {"a": [], "b": [], **inputs}


def gradients_cases(rng: Rng) -> Cases:
    yield ({"w": [], "a": [("w", 2.0)], "L": [("a", 3.0)]},)
    yield ({"x": [], "L": [("x", 3.0), ("x", 3.0)]},)
    yield ({"w": [], "a": [("w", 2.0)], "z": [("a", -4.0)], "L": [("a", 1.0), ("z", 1.0)]},)
    for _ in range(draws.DRAWS):
        wiring = _wiring(rng).items()
        yield ({v: [(u, round(rng.uniform(-2, 2), 2)) for u in its] for v, its in wiring},)


def list_nodes(answer: Answer, inputs: dict[str, list[str]]) -> Any:
    """`inputs` has each node's inputs, by name. The last is `end`. Any safe order passes."""
    looks = iter(range(20 * len(inputs) ** 2))

    @called_scalar
    class Watched(Record):
        def __getattribute__(self, field: str) -> Any:
            if field == "links" and next(looks, None) is None:
                raise WrongForm(
                    "You walk down every path, and there are too many. Skip what you have seen."
                )
            return super().__getattribute__(field)

    nodes: dict[str, Record] = {}
    for name, its in inputs.items():
        nodes[name] = end = Watched(1.0, "*" if its else name, [(nodes[u], 1.0) for u in its])
    name_of, lists = {id(node): name for name, node in nodes.items()}, []
    before = state_of(nodes.values())
    for _ in range(2):
        order = answer(end)
        if state_of(nodes.values()) != before:
            raise WrongForm("A node's value or links have changed. The backward pass needs them.")
        if not isinstance(order, list | tuple) or any(id(node) not in name_of for node in order):
            raise WrongForm("Return a flat list of the graph's own nodes.")
        lists.append([name_of[id(node)] for node in order])
    listed, again = lists
    if sorted(listed) != sorted(again):
        raise WrongForm("A second call lists other nodes. Start each call with nothing seen.")
    if len(listed) == len(set(listed)) > 1:
        if nodes[listed[0]] is end:
            raise WrongForm("Your list starts with `end`, which must come last.")
        for i, v in enumerate(listed):
            if late := [u for u in inputs[v] if u in listed[i:]]:
                raise WrongForm(
                    f"In your order, {' '.join(listed)}, {v} is before its input {late[0]}."
                )
    return [listed.count(name) for name in inputs]


def order_cases(rng: Rng) -> Cases:
    yield ({"w": [], "x": [], "L": ["w", "x"]},)
    yield ({"x": [], "L": ["x", "x"]},)
    for last in ["a", "z"], ["z", "a"]:
        yield ({"a": [], "z": ["a"], "L": last},)
    yield ({"a": [], "b": ["a"], "c": ["b"], "L": ["a", "c", "a"]},)
    yield ({"L": []},)
    yield ({"x0": [], **{f"x{i + 1}": [f"x{i}"] * 2 for i in range(20)}},)  # a million paths
    for _ in range(draws.DRAWS):
        yield (_wiring(rng),)


def listed_as_found(end: Scalar) -> list[Scalar]:
    found = [end]
    for node in found:
        for source, _ in node.links:
            if source not in found:
                found.append(source)
    return found[::-1]


def listed_from_a_stack(end: Scalar) -> list[Scalar]:
    found, waiting = [], [end]
    while waiting:
        if (node := waiting.pop()) not in found:
            found.append(node)
            waiting += [source for source, _ in node.links]
    return found[::-1]


def by_nudging(f: Callable[[float], float], kind: type = Record) -> Answer:
    """The operation that applies f to a node."""

    def operation(u: Any) -> Any:
        if not hasattr(u, "links"):
            raise WrongForm("`h` takes a node, and was given something else.")
        a = float(u.value)
        return kind(f(a), "h", [(u, (f(a + 1e-5) - f(a - 1e-5)) / 2e-5)])

    return operation


def run_net(answer: Answer, hidden: Array, output: Array, x: Array) -> Any:
    """Here h is the sine. The slopes are by each of the weights, in turn."""
    units = [[Record(w) for w in unit.tolist()] for unit in [*hidden, output]]
    weights = [w for unit in units for w in unit]
    values, before = [w.value for w in weights], [list(unit) for unit in units]
    layer = units[:-1]
    node = answer(layer, units[-1], x, by_nudging(math.sin))
    if [*layer, units[-1]] != before:
        raise WrongForm("A unit's list has changed. The next sample needs it as it was.")
    score, slopes = measured(node, weights, values)
    return score, slopes


def always_tanh(hidden: Sequence[Unit], output: Unit, x: Array, h: Operation) -> Scalar:
    return scalar_net(hidden, output, x, scalar_tanh)


def net_cases(rng: Rng) -> Cases:
    yield np.array([[2.0, -1.0]]), np.array([3.0, 0.5]), np.array([1.0])
    for _ in range(draws.DRAWS):
        H, d = draws.size(rng, 2, 4), draws.size(rng, 1, 3)
        yield tuple(rng.uniform(-2, 2, shape).round(2) for shape in [[H, d + 1], [H + 1], [d]])


def two_arms(rng: Rng) -> tuple[tuple[Array, Array, int], tuple[Array, Array]]:
    """200 points of two spirals, and 2,000 to hold out. Each draw is turned by its own angle."""
    radius, s = rng.uniform(0.1, 1, 2200), rng.choice([-1, 1], 2200)
    angle = 6 * radius + rng.normal(0, 0.2, 2200) + rng.uniform(0, 2 * np.pi)
    X = np.column_stack([s * radius * np.cos(angle), s * radius * np.sin(angle)])
    return (X[:200], s[:200], int(rng.integers(1000))), (X[200:], s[200:])


def net_values(net: Any) -> tuple[Array, Array]:
    """The values in (hidden, output), as arrays (H, 3) and (H + 1,)."""
    try:
        hidden, output = net
        W = np.array([[w.value for w in unit] for unit in hidden], float)
        v = np.array([w.value for w in output], float)
        if W.shape == (len(v) - 1, 3):
            return W, v
    except (TypeError, ValueError, AttributeError):
        pass
    raise WrongForm("A net is `hidden, output`: H lists of 3 nodes, and a list of H + 1 nodes.")


def tanh_scores(W: Array, v: Array, X: Array) -> Array:
    return np.tanh(X @ W[:, :2].T + W[:, 2]) @ v[:-1] + v[-1]


def watched_spirals(answer: Answer, X: Array, s: Array, seed: int) -> Any:
    losses, reached, calls = [], set(), Calls()

    @called_scalar
    class Hidden(Record):
        def __setattr__(self, field: str, value: Any) -> None:
            if field == "grad":
                reached.add(bool(value))
            super().__setattr__(field, value)

    def watch(hidden: Any, output: Any) -> None:
        if not calls.due():
            return
        W, v = net_values((hidden, output))
        losses.append(np.mean((np.tanh(tanh_scores(W, v, X)) - s) ** 2))
        plot.points(X, s, regions=lambda X: tanh_scores(W, v, X), title="Your net")
        plot.curve(calls.drawn, losses, title="Training loss", xlabel="epoch")

    h = by_nudging(math.tanh, Hidden)
    W, v = net_values(answer(X.copy(), s.copy(), h, np.random.default_rng(seed), watch))
    calls.remark()
    if True not in reached:
        raise WrongForm(
            "No gradient reached a node that `h` made. Pass `h` to your net, send the gradients "
            "back from the loss, and do not start the weights at 0."
        )
    return W, v


def spiral_error(result: Any, X: Array, s: Array) -> float:
    W, v = result
    return np.mean(np.where(tanh_scores(W, v, X) >= 0, 1, -1) != s)


NO_LINKS = "The value is right, but the node has no links, so no gradient can get through it."
AS_FOUND = (
    "You list the nodes as you find them, and turn the list round. But a shared node may be found "
    "by a short path before its other users are. List a node only once its inputs are listed."
)

EXERCISES = lab(
    Coding(
        make_scalar,
        title="A number with a past",
        level="warm-up",
        points=1,
        statement="""
            When Python works out `2 * 3` it keeps the 6, and forgets where that came from. To find
            gradients we need numbers that remember. Such a number is a **node**, with four fields:

            | field | holds |
            | :-- | :-- |
            | `value` | the number, as a plain `float` |
            | `name` | a label, for pictures |
            | `links` | a list with a pair `(input, slope)` for each node that it was made from |
            | `grad` | the derivative of the loss by this node: 0, until we know better |

            A link's **slope** is the local derivative: how fast this node moves when that input
            does. A node with no links, such as a weight, is a **leaf**.

            Write the function that makes a node. `Scalar()` gives a blank record.
        """,
        hints=[
            "Assigning to a field creates it: after `cat.age = 3`, the record `cat` has an age."
        ],
        explanation="""
            A link holds the input itself, and no copy. So from the last node of a calculation we
            can reach every node that went into it, and write a gradient there.
        """,
        given=["Scalar"],
        cases=node_cases,
        driver=two_nodes,
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "`Scalar` is the class, so all your nodes are one and the same. `Scalar()`, with "
                "brackets, makes a new record.",
                {"node = Scalar()": "node = Scalar"},
            ),
            Mistake(
                "A gradient starts at 0. Only the loss gets a 1, when the backward pass begins.",
                {"node.grad = 0.0": "node.grad = 1.0"},
            ),
            Mistake(
                "The node forgets its past. Keep the `links` that you are given.",
                {"list(links)": "[]"},
            ),
        ],
        demo=r"""
            Here is $y = 2x$ at $x = 3$, linked by hand. We shall use `draw` throughout: it shows
            just what is in your nodes.

            ```python
            from lclib import plot


            def draw(nodes, title):
                names = {v: f"{v.name}: " if v.name else "" for v in nodes}
                boxes = {v: f"{names[v]}{v.value:z.2f}\ngrad {v.grad:z.2f}" for v in nodes}
                arrows = [(u, v, f"{slope:z.2g}") for v in nodes for u, slope in v.links]
                plot.graph(boxes, arrows, title=title)


            x = make_scalar(3, "x")
            y = make_scalar(2 * x.value, "y", [(x, 2.0)])
            draw([x, y], "Two nodes and a link")
            ```

            The 2 on the arrow is the slope: raise $x$ a little, and $y$ rises twice as much.
        """,
    ),
    Coding(
        scalar_product,
        title="A product",
        level="warm-up",
        points=2,
        statement="""
            An **operation** makes such links for us. It takes nodes, works out a new value, and
            notes its slope by each input while the numbers are at hand.

            Return the node for $uv$, made by your `make_scalar`, with a link to `u` and one to `v`.
            Leave those two as they are. The check also tries `scalar_product(u, u)`.
        """,
        hints=[
            "Take $u = 2$ and $v = 3$. Raise $u$ by 0.01: by how much does the product rise? Now "
            "raise $v$ instead.",
            "A link pairs a *node* with a *plain number*. Which of the two needs `.value`?",
        ],
        explanation=r"""
            The slope by each factor is the *other* factor. A square needs no special case: $uu$
            has two links to $u$, each with the slope $u$, and together they make $2u$.
        """,
        cases=product_cases,
        driver=multiply,
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "You give each factor its own value as its slope, and that is not its slope. If "
                "u = 2 and v = 3, how fast does the product move with u?",
                {"(u, v.value), (v, u.value)": "(u, u.value), (v, v.value)"},
            ),
            Mistake(
                "The links hold the inputs' values. They need the nodes themselves, so that a "
                "gradient can be written there.",
                {"(u, v.value), (v, u.value)": "(u.value, v.value), (v.value, u.value)"},
            ),
            Mistake(
                "Your slopes are nodes. A slope is a plain number, so take the node's `.value`.",
                {"(u, v.value), (v, u.value)": "(u, v), (v, u)"},
            ),
            Mistake(
                "Your links are the wrong way round. The input's node comes first, and then the "
                "slope.",
                {"(u, v.value), (v, u.value)": "(v.value, u), (u.value, v)"},
            ),
            Mistake(
                "You multiply the nodes, which are records. Their numbers are in `.value`.",
                {"u.value * v.value": "u * v"},
            ),
            Mistake("Only `u` has a link. The product moves with `v` too.", {", (v, u.value)": ""}),
            Mistake(NO_LINKS, {"[(u, v.value), (v, u.value)]": "[]"}),
        ],
    ),
    Coding(
        scalar_sum,
        title="A sum",
        level="warm-up",
        points=1,
        statement="""
            A unit adds up many terms, so this operation takes a list of nodes, and returns one node
            for their sum. The same node may be in the list more than once.
        """,
        hints=[
            "Raise one term by 0.01. By how much does the sum rise? Do the other terms matter?",
            "Make a link for each place in the list.",
        ],
        explanation="""
            Every slope is 1. One node for the whole list also keeps the graph shallow: adding a
            thousand terms two at a time would make a chain a thousand nodes long.
        """,
        cases=sum_cases,
        driver=add_up,
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "You give each term its value as its slope. But a sum moves just as fast as any of "
                "its terms, whatever their size.",
                {"(term, 1.0)": "(term, term.value)"},
            ),
            Mistake(
                "You share a slope of 1 among the terms, as in a mean. Each should get all of it.",
                {"(term, 1.0)": "(term, 1 / len(terms))"},
            ),
            Mistake(
                "You add up the nodes, which are records. Their numbers are in `.value`.",
                {"sum(term.value for term in terms)": "sum(terms)"},
            ),
            Mistake(
                "A node that is in the list twice has one link. It moves the sum twice as fast, so "
                "it needs both.",
                {"1.0) for term in terms]": "1.0) for term in set(terms)]"},
            ),
            Mistake(NO_LINKS, {"[(term, 1.0) for term in terms]": "[]"}),
        ],
    ),
    Coding(
        scalar_tanh,
        title="A bend",
        level="core",
        points=2,
        statement=r"""
            A net needs one operation that bends. Ours is $z = \tanh u$, which squeezes any number
            into the range from $-1$ to $1$. Its slope is

            $$
            \frac{\partial z}{\partial u} = 1 - z^2.
            $$

            Return its node. The input may be as large as $\pm 1000$. On single numbers `math.tanh`
            is several times as fast as NumPy's.
        """,
        hints=[
            "Work out the value first: the slope is made from it.",
            "There is one link, but `links` is still a list.",
        ],
        explanation="""
            This is the last calculus in the lab. All that follows only multiplies and adds the
            slopes that your three operations have noted.
        """,
        given=["math"],
        cases=tanh_cases,
        driver=squash,
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "You take the tanh of the node, which is a record. Its number is in `.value`.",
                {"math.tanh(u.value)": "math.tanh(u)"},
            ),
            Mistake(
                "Your slope squares the input. The z in the formula is the output.",
                {"1 - z**2": "1 - u.value**2"},
            ),
            Mistake(
                "You take the tanh twice for the slope. z is already tanh u.",
                {"1 - z**2": "1 - math.tanh(z)**2"},
            ),
            Mistake(
                "The square is in the wrong place: the slope is 1 − z², not (1 − z)².",
                {"1 - z**2": "(1 - z)**2"},
            ),
            Mistake(
                "The exponentials overflow on large inputs. `math.tanh` does not.",
                {"math.tanh(u.value)": "1 - 2 / (math.exp(2 * u.value) + 1)"},
            ),
            Mistake(NO_LINKS, {"[(u, 1 - z**2)]": "[]"}),
        ],
        demo=r"""
            Three operations make a neuron, $z = \tanh(wx + b)$. Just computing it leaves a graph
            behind.

            ```python
            def neuron(w):
                w, x, b = make_scalar(w, "w"), make_scalar(2, "x"), make_scalar(-0.5, "b")
                wx = scalar_product(w, x)
                a = scalar_sum([wx, b])
                return [w, x, wx, b, a, scalar_tanh(a)]


            def nudged(graph, w):
                return (graph(w + 1e-6)[-1].value - graph(w - 1e-6)[-1].value) / 2e-6


            draw(neuron(0.5), "A neuron, after the forward pass")
            print(f"nudging w moves the output at the rate {nudged(neuron, 0.5):.2f}")
            ```

            Every `grad` is still 0, yet the answer is in the picture. Multiply the three slopes on
            the way from $w$ to the bottom. That is the chain rule, and the next step does it for
            all the nodes at once.
        """,
    ),
    Coding(
        send_gradients,
        title="The backward pass",
        level="core",
        points=3,
        statement=r"""
            `order` lists the nodes of a graph, each after its inputs. Call the last one $L$. Set
            the `grad` of every node $v$ to $\bar v = \partial L / \partial v$, and return nothing.
            Leave the list as it is.

            Work back from $L$. Along each of its links, a node $v$ sends its input $u$ a
            **message**: its own gradient times the link's slope,

            $$
            \bar v\, \frac{\partial v}{\partial u}.
            $$

            Two things are left for you to think out. A node may be used more than once, and so get
            several messages. And a weight lives through many passes, so it may arrive with an old
            gradient. The check makes two passes over each graph.
        """,
        hints=[
            r"One gradient is known before any message is sent. What is $\partial L / \partial L$?",
            r"At $x = 3$, the node for $x \cdot x$ sends $x$ two messages, each of 3. What is the "
            "derivative of $x^2$ there?",
            "If messages pile up in `grad`, what must it hold before the first arrives? See to "
            "that for all the nodes, before any of them sends.",
        ],
        explanation="""
            A nudge to a shared node reaches $L$ by every route, and small effects add: hence `+=`.
            That in turn is why the gradients must be cleared first. PyTorch leaves the clearing to
            you, and forgetting its `zero_grad()` is a classic bug.
        """,
        cases=gradients_cases,
        driver=two_passes,
        weights={"grads": 2},
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "Each message overwrites the last, so a node that is used twice keeps only one. "
                "Its effects on L add up.",
                {"source.grad +=": "source.grad ="},
            ),
            Mistake(
                "The first pass is right, but the second adds to what the first left. Clear the "
                "old gradients before you start.",
                {"node.grad = 0.0": "pass"},
            ),
            Mistake(
                "Only the leaves are cleared. The nodes between hold old gradients too.",
                {"node.grad = 0.0": "node.grad *= bool(node.links)"},
            ),
            Mistake(
                "Every gradient is 0, since there is nothing to send. After clearing, give the "
                "last node its derivative by itself.",
                {"order[-1].grad = 1.0": "pass"},
            ),
            Mistake(
                "You go through the list forwards, so a node sends before it has heard anything. "
                "Start at the end.",
                {"reversed(order)": "order"},
            ),
            Mistake(
                "You change the list `order`, which its caller still needs. `order.reverse()` and "
                "`order.pop()` do that, and `reversed(order)` does not.",
                {"    for node in reversed(order)": "    order.reverse()\n    for node in order"},
            ),
            Mistake(
                "You send the slope alone. The chain rule multiplies it by the sender's gradient.",
                {"node.grad * slope": "slope"},
            ),
            Mistake(
                "You send the gradient on unchanged. Multiply it by the link's slope.",
                {"node.grad * slope": "node.grad"},
            ),
            Mistake(
                "The last node starts with its value as its gradient. What is ∂L/∂L?",
                {"order[-1].grad = 1.0": "order[-1].grad = order[-1].value"},
            ),
        ],
        demo=r"""
            The neuron again, with your gradients in it.

            ```python
            nodes = neuron(0.5)
            send_gradients(nodes)
            draw(nodes, "A neuron, after the backward pass")
            print(f"your gradient of w: {nodes[0].grad:.3g}")
            print(f"by nudging:         {nudged(neuron, 0.5):.3g}")
            ```

            But we wrote that list by hand, and a net has too many nodes for that. The links could
            find them for us: start at the end, note each new node that turns up, and turn the list
            round. Try it on $y = a + a^2$, with $a = 2w$.

            > **Predict.** At $w = -1$, what is $\partial y / \partial w$? Will this plan find it?

            ```python
            def as_found(end):
                found = [end]
                for node in found:  # the list grows as we go
                    for source, _ in node.links:
                        if source not in found:
                            found.append(source)
                return found[::-1]


            def fork(w):
                w = make_scalar(w, "w")
                a = scalar_product(make_scalar(2, "two"), w)
                y = scalar_sum([a, scalar_product(a, a)])
                a.name, y.name = "a", "y"
                return w, y


            w, y = fork(-1)
            send_gradients(as_found(y))
            draw(as_found(y), "A shared node, in the order found")
            print(f"your gradient of w: {w.grad:.3g}")
            print(f"by nudging:         {nudged(fork, -1):.3g}")
            ```

            Not even the sign is right, and your function is not to blame. The shared node $a$ ends
            with the right gradient, $-3$. But it took its turn when it had heard only from the sum,
            and the square's messages came too late for $w$.
        """,
    ),
    Coding(
        inputs_first,
        title="The order",
        level="challenge",
        points=3,
        statement="""
            A node may send only when it has heard from *all* its users. That is sure to be so if
            the list has every node after all of its inputs: a **topological order**.

            Return such a list, of `end` and every node that it depends on, each once. Any such
            order passes, found with recursion or without. Nodes may have the same name and the same
            value, and still be different nodes.

            The check describes a graph by each node's inputs, and ends it at the last node. Its
            result is how often you list each: 1, or 0 for a node that `end` does not depend on.
        """,
        hints=[
            "Think of getting dressed. Before you put a thing on, you put on whatever goes under "
            "it, by the same rule. What do you do about something that is already on?",
            "Write an inner function that places one node, and calls itself for the inputs. Does "
            "the node join the list before those calls, or after?",
            "Keep the nodes that you have seen in a `set`, made afresh in each call. Searching a "
            "list works too, but gets slow on a large graph.",
        ],
        explanation="""
            `place` lists a node only when all its inputs are listed, and `seen` keeps it from going
            down a shared branch twice. Python allows about a thousand calls inside one another, so
            this version suits graphs up to that *depth*, however wide. Ours stay well short of it.
        """,
        cases=order_cases,
        driver=list_nodes,
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "A shared node is listed once for each path to it, so it would send its messages "
                "more than once. Remember which nodes you have seen.",
                {"if source not in seen": "if True"},
            ),
            Mistake(
                "Your list starts with `end`, which must come last. A node joins the list after "
                "its inputs, and `send_gradients` does the turning round.",
                {"return order": "return order[::-1]"},
            ),
            Mistake(
                AS_FOUND,
                {
                    "order.append(node)": "pass",
                    "seen.add(node)": "seen.add(node); order.insert(0, node)",
                },
            ),
            Mistake(AS_FOUND, listed_as_found),
            Mistake(AS_FOUND, listed_from_a_stack),
            Mistake(
                "Your order is right, but you walk down every path, and a graph of 21 nodes can "
                "have a million. Do not go into a node that you have seen.",
                {
                    "if source not in seen": "if True",
                    "return order": "return [*dict.fromkeys(order)]",
                },
            ),
            Mistake(
                "The leaves are missing, and they are the nodes whose gradients we want.",
                {"return order": "return [node for node in order if node.links]"},
            ),
            Mistake(
                "You take nodes of equal value for the same node. Remember the nodes themselves.",
                {"add(node)": "add(node.value)", "source not in": "source.value not in"},
            ),
            Mistake(
                "You take nodes of the same name for the same node. Remember the nodes themselves.",
                {"add(node)": "add(node.name)", "source not in": "source.name not in"},
            ),
        ],
        demo="""
            The same graph, in your order.

            ```python
            w, y = fork(-1)
            send_gradients(inputs_first(y))
            draw(inputs_first(y), "A shared node, in your order")
            print(f"your gradient of w: {w.grad:.3g}")
            print(f"by nudging:         {nudged(fork, -1):.3g}")
            ```

            **Your engine is complete.** It can differentiate any program that is made of its
            operations, loops and all. To make those pleasant to write, we teach Python's own `+`
            and `*` to call your functions. Then we simulate two seconds of a ball's flight, into a
            wind that grows with height.

            ```python
            class Number:
                def __init__(self, node):
                    self.node = node

                def __add__(self, other):
                    return Number(scalar_sum([self.node, node_of(other)]))

                def __mul__(self, other):
                    return Number(scalar_product(self.node, node_of(other)))


            def node_of(x):
                return x.node if isinstance(x, Number) else make_scalar(x)


            def flight(vx, vy, dt=0.05):
                x = y = Number(make_scalar(0))
                path = [(0, 0)]
                for _ in range(40):
                    vx = vx + (vx * -0.3 + y * -1.2) * dt  # drag, and the wind
                    vy = vy + (vy * -0.3 + -9.8) * dt  # drag, and gravity
                    x, y = x + vx * dt, y + vy * dt
                    path.append((x.node.value, y.node.value))
                return x, y, path
            ```

            How should we throw, for the ball to be in the basket when the time is up? Nobody has
            derived a formula. Call the squared miss a loss, and go downhill.

            ```python
            import time

            from lclib.explore import Panel

            basket, throw = (8, 3), [make_scalar(7), make_scalar(15)]
            alt = "The path of each throw. They end ever closer to the basket."
            court = Panel("Learning to throw", alt=alt, x=(-3, 11), y=(0, 9), equal=True)
            court.rings(basket, color="orange", label="basket")
            for _ in range(25):
                x, y, path = flight(*map(Number, throw))
                dx, dy = x + -basket[0], y + -basket[1]
                graph = inputs_first((dx * dx + dy * dy).node)
                send_gradients(graph)
                for speed in throw:
                    speed.value -= 0.09 * speed.grad
                court.line(*zip(*path), width=1, opacity=0.5).points(path[-1], radius=2)
                plot.show(court)
                time.sleep(0.15)
            print(f"the last throw misses by {math.dist(path[-1], basket):.2f} m")
            print(f"its gradient came back through {len(graph)} nodes")
            ```

            > **Try.** Move the basket. Then change the physics: turn the wind round, or play on the
            > Moon, where gravity is 1.6. The gradient keeps up by itself.
        """,
    ),
    Coding(
        scalar_net,
        title="A net of nodes",
        level="core",
        points=3,
        statement=r"""
            A net is just another such program. A **unit** is a list of nodes: a weight for each of
            its inputs, and then its bias. `hidden` is a list of $H$ units that read the sample
            $\mathbf{x}$, and `output` is one unit that reads them:

            $$
            \begin{aligned}
            z_j &= h(\mathbf{w}_j^\top \mathbf{x} + b_j), \\
            a &= \mathbf{v}^\top \mathbf{z} + c.
            \end{aligned}
            $$

            Return the node of the score $a$, built with your operations. `h` is an operation such
            as `scalar_tanh`, and `x` holds plain numbers. You write only the forward pass: the
            check follows your links back to each weight, with the sine as `h`.
        """,
        hints=[
            "Both layers do the same thing to a unit and a list of input nodes. Write that once, "
            "as an inner function.",
            "Your operations take nodes, so the numbers in `x` must become leaves. After that you "
            "should never need `.value`.",
            "`zip` stops at the end of the shorter list, which leaves the bias over. It is one "
            "more term of the sum.",
        ],
        explanation="""
            There is no derivative in this code, and there would be none with ten layers. Each
            feature is a shared node, used by every hidden unit.
        """,
        cases=net_cases,
        driver=run_net,
        weights={"slopes": 2},
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "The score is right, but no path leads back to the hidden weights. Taking `.value` "
                "and making a new leaf of it cuts the graph: pass on the node itself.",
                {"[h(": "[make_scalar(h(", "features))": "features)).value)"},
            ),
            Mistake(
                "The score is right, but no path leads back to any weight. Arithmetic on `.value` "
                "leaves no links: use your operations.",
                {"activation(output, z)": "make_scalar(activation(output, z).value)"},
            ),
            Mistake(
                "The biases are missing. Each is the last node of its unit.", {" + [unit[-1]]": ""}
            ),
            Mistake(
                "The output unit's bias is missing.",
                {"activation(output, z)": "activation(output[:-1] + [make_scalar(0)], z)"},
            ),
            Mistake(
                "The score goes through `h` too. Only the hidden units should.",
                {"activation(output, z)": "h(activation(output, z))"},
            ),
            Mistake(
                "The hidden units do not go through `h`, so the net is linear.",
                {"h(activation(unit, features))": "activation(unit, features)"},
            ),
            Mistake(
                "You always use tanh. Call the `h` that you are given: you will want others.",
                always_tanh,
            ),
            Mistake(
                "The entries of `x` are plain numbers, and your operations take nodes. Make a leaf "
                "of each.",
                {"make_scalar(number)": "number"},
            ),
        ],
        demo="""
            Here is the smallest net worth the name, with one input and two hidden units, and the
            gradient of its score.

            ```python
            def unit_of(**weights):
                return [make_scalar(value, name) for name, value in weights.items()]


            hidden = [unit_of(w1=0.5, b1=-0.5), unit_of(w2=2, b2=-0.5)]
            score = scalar_net(hidden, unit_of(v1=2, v2=-1, c=0.5), [2.0], scalar_tanh)
            send_gradients(inputs_first(score))
            draw(inputs_first(score), "Your net")
            ```

            Compare the gradients of `w1` and `w2`. The second unit is far out where tanh is flat,
            so hardly any gradient gets through it, and it would learn very slowly.
        """,
    ),
    Goal(
        fit_scalar_net,
        title="Let it learn",
        level="challenge",
        statement=r"""
            Two spirals wind round each other, with the signs $s = \pm 1$. Train a net to tell them
            apart, from 200 points. The check scores it on 2,000 others.

            Make the weights once, as leaves with random values from `rng`. Then, for one sample
            after another, build the loss

            $$
            L = (\tanh a - s)^2
            $$

            from your operations, send its gradients back, and move each weight's `value` a step
            $\epsilon$ against its `grad`. After each epoch call `watch(hidden, output)`, which
            draws how you are doing. Pass `h` on to your net: in the check it is a tanh.

            The settings are yours. Begin with about 16 hidden units and 30 epochs, since every
            multiplication costs a node. If the boundary stays straight, think about the size of
            the weights that you start from.
        """,
        hints=[
            "You have no subtraction and no square, and need neither. What could you add to "
            r"$\tanh a$? What could you multiply the result by?",
            "Keep one flat list of all the weights, for the update. Change each `value` where it "
            "is, and the next sample builds a new graph on the same leaves.",
            "A unit with small weights is almost linear across the picture, and a spiral needs "
            "bends. Try a standard deviation of 2 for the hidden units and 0.1 for the output, a "
            "rate near 0.05, and a new order of the samples in each epoch.",
        ],
        explanation="""
            Each sample's graph is built, used once and thrown away. Only the leaves live on, which
            is why `send_gradients` clears them. PyTorch works in just this way, with arrays in its
            nodes. The rate falls towards 0, so that the last few samples do not shake the result.
        """,
        data=two_arms,
        driver=watched_spirals,
        score=spiral_error,
        measure="error on new points",
        style=".1%",
        chance=0.5,
        if_stuck="""
            The usual cause is small starting weights, which leave the net almost linear: the hidden
            ones need a standard deviation near 2.
        """,
        tiers=[
            Tier(
                0.25,
                1,
                """If the boundary bends, see that every `value` steps against its `grad`, at a
                rate near 0.05. If it does not, start with larger hidden weights.""",
            ),
            Tier(0.18, 3, "Check that every weight is updated, and try a rate near 0.05."),
            Tier(0.12, 5, "Start the hidden weights near ±2, and let the rate fall as you go."),
        ],
        shortcuts=[*DIFFERENTIATORS, *TRAINERS],
        demo="""
            Now for a net that is yours all the way down, with your own tanh in it too. NumPy only
            paints the pictures.

            ```python
            dice = np.random.default_rng(0)
            radius, signs = dice.uniform(0.1, 1, 200), dice.choice([-1, 1], 200)
            angle = 6 * radius + dice.normal(0, 0.2, 200)
            spiral = (signs * radius * [np.cos(angle), np.sin(angle)]).T
            curves = {}


            def learn(name, h, f):
                curves[name] = []

                def watch(hidden, output):
                    W = np.array([[w.value for w in unit] for unit in hidden])
                    *v, c = [w.value for w in output]

                    def scores(X):
                        return f(X @ W[:, :2].T + W[:, 2]) @ v + c

                    curves[name].append(np.mean((np.tanh(scores(spiral)) - signs) ** 2))
                    plot.points(spiral, signs, regions=scores, title=f"With {name}")
                    plot.curve(curves, title="Training loss", xlabel="epoch", log=True)

                fit_scalar_net(spiral, signs, h, np.random.default_rng(0), watch)
                print(f"loss with {name}: {curves[name][-1]:.2g}")


            learn("tanh", scalar_tanh, np.tanh)
            ```

            One thing more. Your engine never asks where a slope came from, so an operation can find
            its own, by nudging. That costs two more calls of one small function, and not of the
            whole net. So **invent an activation function**, any that you can type, and train with
            it. There is nothing to derive.

            ```python
            def invention(a):
                return np.sin(2 * a) / (1 + a * a / 9)  # a ripple; now write your own


            def invented(u):
                slope = (invention(u.value + 1e-6) - invention(u.value - 1e-6)) / 2e-6
                return make_scalar(invention(u.value), "mine", [(u, float(slope))])


            a = np.linspace(-5, 5, 201)
            plot.curve(a, {"tanh": np.tanh(a), "my own": invention(a)}, title="h(a)")
            learn("my own", invented, invention)
            ```

            > **Try.** Can you beat the ripple? Try a bump, `np.exp(-a * a)`, and a notch,
            > `np.minimum(abs(a), 1)`: each leaves its own handwriting on the boundary. Then predict
            > what `a` alone will draw, and what becomes of the hidden weights with the staircase
            > `np.floor(a)`.
        """,
    ),
)
