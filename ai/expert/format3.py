"""The tuples of a file of format 3 that does not list its own, such as the weights that we ship.

They describe files that exist, and so never change. A new network gets those in network.py.
"""

from ai.ntuple.features import Tuples

UNLISTED_TUPLES = (
    Tuples(
        ((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10)),
        ranked_from=7,
    ),
    Tuples(((0, 1, 2, 3, 4, 5), (0, 1, 2, 4, 5, 6))),
    Tuples(((0, 1, 2, 3, 4, 5, 6, 7), (0, 1, 2, 4, 5, 6, 8, 9)), largest=7),
    Tuples(((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (1, 2, 5, 6))),
)
