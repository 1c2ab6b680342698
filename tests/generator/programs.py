"""Draws small programs of the spec language at random. Many index or divide out of range.

They see the tensors `x`, `y` (float64, 2 by 3) and `i` (int64), and the variables in `START`.
"""

import re

# Whole numbers, floats, flags, their lists, an optional number, tensors, axes and sizes.
FORMS = {
    "I": [
        *("(<I> + <I>)", "<I> - <I>", "<I> * <I>", "<I> // <I>", "<I> % <I>", "(<I> // <I>)"),
        *("-<I>", "(<I>) ** 2", "abs(<I>)", "min(<I>, <I>)", "max(<L>)", "min(<L>)", "sum(<L>)"),
        *("len(<L>)", "<L>[<I>]", "<L>[<A>]", "<L>.index(<I>)", "math.prod(<L>[:2])"),
        *("math.gcd(<I>, <I>)", "math.floor(<F>)", "math.ceil(<F>)", "(<I> if <B> else <I>)"),
        *("<T>.ndim", "<T>.numel()", "sum([a * b for a, b in zip(<L>, <L>)])"),
    ],
    "F": [
        *("(<F> + <I>)", "<F> * <F>", "<I> / (<I>)", "<F> / <F>", "-<F>", "float(<I>)", "abs(<F>)"),
        *("max(<F>, <F>)", "<R>[<A>]", "math.sqrt(<F>)", "math.log(<I>)", "(<F>) ** (<A>)"),
    ],
    "B": [
        *("<I> < <I>", "<I> == <I>", "<F> >= <I>", "<I> in <L>", "<I> not in <L>", "not <B>"),
        *("(<B> and <B>)", "(<B> or <B>)", "<O> is None", "<O> is not None"),
        *("all([a > <I> for a in <L>])", "any([a != 0 and <I> // a > 1 for a in <L>])"),
    ],
    "L": [
        *("[<I>, <I>]", "[*<L>, <I>]", "[*<L>, *<L>]", "([<I>] * (<A>))", "[*range(<A>)]"),
        *("[*range(<A>, <A>, <A>)]", "<L>[<I>:]", "<L>[:<A>]", "<L>[<A>:<A>]", "<L>[::-1]"),
        *("[a + <I> for a in <L>]", "[<I> for a in <L>]", "[<I> // a for a in <L>]"),
        *("[max(a, b) for a, b in zip(<L>, <L>)]", "[a for a, b in zip(<L>, <R>)]", "[*<T>.shape]"),
        *("[a % b - c for a, b, c in zip(<L>, <L>, range(<A>))]", "[<L>, <L>][n % 2]"),
    ],
    "R": ["[<F>, <F>]", "[a / 2 for a in <L>]", "[a * b for a, b in zip(<R>, <L>)]"],
    "O": ["(<I> if <B> else None)"],
    "T": [
        *("(<T> + <T>)", "(<T> * <T>)", "(<T> - <N>)", "(<N> - <T>)", "(<N> * <T>)", "(<T> / 4)"),
        *("(<T> * <N>)", "(-<T>)", "(<T> ** 2)", "(1 / (<T>.abs() + 1))", "<T>.square()"),
        *("<T>.abs().sqrt()", "<T>.floor()", "<T>.sign()", "<T>.float()", "<T>.long()"),
        *("<T>.type_as(<T>)", "<T>.to(<T>.dtype)", "<T>.clamp(min=<N>)", "<T>.clamp(<N>, <N>)"),
        *("<T>.sum()", "<T>.sum(<A>)", "<T>.sum(<X>, keepdim=True)", "<T>.mean(<X>)"),
        *("<T>.amax(<A>)", "<T>.cumsum(<A>)", "<T>.flip(<X>)", "<T>.permute(<X>)"),
        *("<T>.transpose(<A>, <A>)", "<T>.movedim(<A>, <A>)", "<T>.squeeze(<A>)"),
        *("<T>.unsqueeze(<A>)", "<T>.flatten(<A>)", "<T>.unflatten(<A>, <S>)", "<T>.reshape(<S>)"),
        *("<T>.expand(<S>)", "<T>.repeat(<S>)", "<T>.narrow(<A>, <A>, <A>)"),
        *("<T>.select(<A>, <A>)", "<T>.unbind(<A>)[<A>]", "<T>.gather(<A>, i)"),
        *("torch.cat([<T>, <T>], <A>)", "torch.stack([<T>, <T>], dim=<A>)", "<T>.new_zeros(<S>)"),
        *("torch.where(<T>.gt(<N>), <T>, <N>)", "torch.where(<T>.le(<T>), <N>, <N>)"),
        *("torch.arange(<A>, <A>, <A>)", "torch.full_like(<T>, <N>)", "<T>.new_full(<S>, <N>)"),
        *("(<T> @ <T>.transpose(0, -1))", "torch.maximum(<T>, <T>)", "torch.ones(<S>)"),
    ],
}
LEAVES = {
    "I": ["n", "0", "1", "2", "3", "7", "(-1)", "(-4)"],
    "F": ["h", "0.0", "0.25", "(-1.5)", "3.0"],
    "B": ["True", "False"],
    "L": ["ns", "none", "[5]", "[1, 2, 3, 4]", "[10, -20]"],
    "R": ["[0.5, -2.0, 4.0]"],
    "O": ["maybe"],
    "T": ["x", "y", "i"],
    "N": ["n", "h", "2", "(-1)", "0.1"],
    "A": ["0", "0", "1", "1", "2", "-1", "-1", "-2", "-4", "n - 2", "1 - n"],
    "X": ["[0]", "[-1]", "[1, 0]", "[0, -1]", "none", "[n - 2]"],
    "S": ["none", "[-1]", "[1]", "[3, 2]", "[2, 3]", "[1, -1]", "[2, -1, 3]", "[0, 2]"],
}
START = """
    n = x.shape[1]
    h = n / 8
    ns = [n, 0, -2]
    none: list[int] = []
    maybe = n if n > 5 else None
"""
STATEMENTS = [
    "n = <I>",
    "for u, v in zip(<L>, <L>):\n        n = n + u * v",
    "for u in <L>:\n        if <B>:\n            n = u",
    "own = [*<L>]\n    own[<A>] = <I>\n    own.append(<I>)\n    ns = [*own]",
    "first, second = <L>\n    n = first - second",
]


def filled(rng, form, depth):
    def part(match):
        if match[1] not in FORMS or rng.random() > depth / 2:
            return rng.choice(LEAVES[match[1]])
        return filled(rng, rng.choice(FORMS[match[1]]), depth - 1)

    return re.sub(r"<([A-Z])>", part, form)


def programs(rng, rounds):
    """Bodies of functions. Each round has every form at the top once."""
    for _ in range(rounds):
        for form in (form for forms in FORMS.values() for form in forms):
            yield f"{START}    return {filled(rng, form, 1.2)}\n"
        for form in STATEMENTS:
            yield f"{START}    {filled(rng, form, 1.2)}\n    return n, ns\n"
