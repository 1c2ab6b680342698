"""Reverse-mode differentiation of flat vectors, to any order, from four operations."""

import numpy as np


class Vector:
    def __init__(self, value, parents=()):
        self.value = np.asarray(value, dtype=np.float64).ravel()
        self.parents = parents

    def __len__(self):
        return len(self.value)

    def _lift(self, other):
        return other if isinstance(other, Vector) else Vector(np.broadcast_to(other, len(self)))

    def __add__(self, other):
        other = self._lift(other)
        return Vector(self.value + other.value, [(self, lambda g: g), (other, lambda g: g)])

    def __mul__(self, other):
        other = self._lift(other)
        rules = [(self, lambda g: g * other), (other, lambda g: g * self)]
        return Vector(self.value * other.value, rules)

    def take(self, index):
        index = np.asarray(index, dtype=np.int64).ravel()
        return Vector(self.value[index], [(self, lambda g: g.put(index, len(self)))])

    def put(self, index, length):
        """Add each element into a new vector, at its index."""
        index = np.asarray(index, dtype=np.int64).ravel()
        return Vector(np.bincount(index, self.value, length), [(self, lambda g: g.take(index))])

    def sum(self):
        return self.put(np.zeros(len(self)), 1)


def gradients(scalar, leaves):
    order, depends = [], dict.fromkeys(leaves, True)

    def visit(node):
        if node not in depends:
            depends[node] = any([visit(parent) for parent, _ in node.parents])
            order.append(node)
        return depends[node]

    visit(scalar)
    found = {scalar: Vector([1.0])}
    for node in reversed(order):
        for parent, rule in node.parents if node in found else ():
            if depends[parent]:
                share = rule(found[node])
                found[parent] = found[parent] + share if parent in found else share
    return [found.get(leaf, Vector(np.zeros(len(leaf)))) for leaf in leaves]
