"""The autograd lab, answered rightly and wrongly as students would write it."""

from graphlib import TopologicalSorter
from types import SimpleNamespace

import numpy as np
import pytest

from lclib.autograd import Tensor
from lclib.exercises import borrow, check
from lclib.exercises.definitions import lab_autograd as lab
from lclib.exercises.definitions.lab_autograd import make_scalar, scalar_product, scalar_sum
from tests.exercises.verdicts import accepted, named, spoilt

pytestmark = pytest.mark.slow


def test_the_engine_agrees_with_the_one_for_arrays():
    rng = np.random.default_rng(0)
    W, v, x = Tensor(rng.normal(size=(4, 3))), Tensor(rng.normal(size=5)), rng.normal(size=2)
    ((W @ np.append(x, 1)).tanh() @ v[:-1] + v[-1]).backward()
    *hidden, output = ([make_scalar(w) for w in unit] for unit in [*W.value, v.value])
    lab.send_gradients(lab.inputs_first(lab.scalar_net(hidden, output, x, lab.scalar_tanh)))
    assert np.allclose([[w.grad for w in unit] for unit in hidden], W.grad)
    assert np.allclose([w.grad for w in output], v.grad)


def test_borrowed_steps_work_on_the_nodes_of_others():
    x = make_scalar(3)
    y = scalar_sum([borrow("scalar_product")(x, x), borrow("make_scalar")(1), x])
    borrow("send_gradients")(borrow("inputs_first")(y))
    assert (y.value, x.grad) == (13, 7)


def product_with_a_case_for_squares(u, v):
    links = [(u, 2 * u.value)] if u is v else [[v, u.value], [u, v.value]]
    return make_scalar(u.value * v.value, links=links)


def sum_two_at_a_time(terms):
    total = terms[0]
    for term in terms[1:]:
        total = make_scalar(total.value + term.value, "+", [(total, 1), (term, 1)])
    return total


def tanh_with_numpy(u):
    return make_scalar(np.tanh(u.value), "tanh", [(u, 1 / np.cosh(u.value) ** 2)])


def gradients_in_a_dict(order):
    grads, order = {order[-1]: 1}, list(order)
    while order:
        node = order.pop()
        node.grad = grads.get(node, 0)
        for source, slope in node.links:
            grads[source] = grads.get(source, 0) + slope * node.grad


def order_with_a_stack(end):
    order, stack = [], [end]
    while stack:
        waiting = [u for u, _ in stack[-1].links if u not in order]
        if waiting:
            stack.append(waiting[-1])
        else:
            order.append(stack.pop())
    return order


def order_from_the_library(end):
    inputs, todo = {}, [end]
    while todo:
        if (node := todo.pop()) not in inputs:
            inputs[node] = [u for u, _ in node.links]
            todo += inputs[node]
    return list(TopologicalSorter(inputs).static_order())


def net_with_a_constant_input(hidden, output, x, h):
    def unit(weights, inputs):
        return scalar_sum(list(map(scalar_product, weights, [*inputs, make_scalar(1)])))

    return unit(output, [h(unit(each, map(make_scalar, x))) for each in hidden])


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        (product_with_a_case_for_squares, "scalar-product"),
        (sum_two_at_a_time, "scalar-sum"),
        (tanh_with_numpy, "scalar-tanh"),
        (gradients_in_a_dict, "send-gradients"),
        (order_with_a_stack, "inputs-first"),
        (order_from_the_library, "inputs-first"),
        (net_with_a_constant_input, "scalar-net"),
    ],
)
def test_other_right_ways_pass(answer, name):
    accepted(answer, name)


def node_that_no_set_can_hold(value, name="", links=()):
    return SimpleNamespace(value=value, name=name, links=links, grad=0)


def clears_as_it_goes(order):
    order[-1].grad = 1
    for node in order[::-1]:
        for source, slope in node.links:
            source.grad = 0
            source.grad += slope * node.grad


def reverses_in_place(order):
    for v in order:
        v.grad = 0
    order[-1].grad = 1
    order.reverse()
    for v in order:
        for u, slope in v.links:
            u.grad += v.grad * slope


def sum_by_popping(terms):
    return scalar_sum([terms.pop() for _ in range(len(terms))])


def order_that_cuts_links(end):
    order = lab.inputs_first(end)
    end.links = []
    return order


def order_with_a_default_set(end, seen=set()):  # noqa: B006
    if end in seen:
        return []
    seen.add(end)
    return [v for u, _ in end.links for v in order_with_a_default_set(u)] + [end]


def order_of_every_path(end):
    return [v for u, _ in end.links for v in order_of_every_path(u)] + [end]


def order_of_pushing(end):
    found, stack = [end], [end]
    while stack:
        for source, _ in stack.pop().links:
            if source not in found:
                found.insert(0, source)
                stack.append(source)
    return found


@pytest.mark.parametrize(
    ("answer", "name", "words"),
    [
        (node_that_no_set_can_hold, "make-scalar", "`Scalar()`"),
        (lambda u, v: u.value * v.value, "scalar-product", "A plain number"),
        (lambda u: make_scalar(np.tanh(u.value), "", (u, 1.0)), "scalar-tanh", "list of pairs"),
        (lambda u: make_scalar(np.tanh(u.value), [(u, 1.0)]), "scalar-tanh", "no links"),
        (
            lambda u, v: make_scalar(u.value * v.value, "*", [(u, v), (v, u)]),
            "scalar-product",
            "Your slopes are nodes",
        ),
        (lambda terms: make_scalar(sum(terms)), "scalar-sum", "You add up the nodes"),
        (lambda terms: max(terms), "scalar-sum", "instances of 'Scalar'"),
        (sum_by_popping, "scalar-sum", "`terms` has changed"),
        (reverses_in_place, "send-gradients", "You change the list"),
        (order_that_cuts_links, "inputs-first", "links have changed"),
        (clears_as_it_goes, "send-gradients", "overwrites"),
        (order_with_a_default_set, "inputs-first", "A second call"),
        (order_of_every_path, "inputs-first", "once for each path"),
        (lambda end: [*dict.fromkeys(order_of_every_path(end))], "inputs-first", "order is right"),
        (order_of_pushing, "inputs-first", "before its input"),
    ],
)
def test_slips_are_named(answer, name, words):
    named(answer, name, words)


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ({"send_gradients(inputs_first(": "(("}, "No gradient reached"),
        ({"normal(0, 2)": "normal(0, 0.01)"}, "larger hidden weights"),
        ({"w.value -=": "w.value +="}, "hardly learnt"),
        ({"    return hidden, output": "    return weights"}, "A net is `hidden, output`"),
    ],
)
def test_a_loop_that_does_not_train_is_told_why(edits, words):
    named(spoilt("fit-scalar-net", {"16, 30": "4, 1", **edits}), "fit-scalar-net", words)


def test_batches_and_the_plain_squared_error_reach_the_goal():
    def answer(X, s, h, rng, watch):
        hidden = [[make_scalar(w) for w in unit] for unit in rng.uniform(-4, 4, (20, 3))]
        output = [make_scalar(w) for w in rng.normal(0, 0.05, 21)]
        for _ in range(20):
            for rows in rng.permutation(len(X)).reshape(-1, 2):
                scores = [lab.scalar_net(hidden, output, X[i], h) for i in rows]
                misses = [scalar_sum([a, make_scalar(-t)]) for a, t in zip(scores, s[rows])]
                graph = lab.inputs_first(scalar_sum([scalar_product(r, r) for r in misses]))
                lab.send_gradients(graph)
                for node in graph:
                    node.value, node.grad = node.value - 0.01 * node.grad, 0
        return hidden, output

    assert (result := check(answer, "fit-scalar-net")).passed, result.message
