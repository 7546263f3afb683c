"""What each mistake is, why it matters, and a question that leads on."""

from dataclasses import replace

from grader.checking import Mistake, translator
from searchkit.local import mistakes as shared

_ = translator(__file__)

COUNTS_ATTACKS = Mistake(
    "counts_attacks",
    _.lazy("The attacking pairs are counted"),
    _.lazy("Selection needs a number that is never negative and that grows as the board improves."),
    _.lazy("What does your function give for a solved board, and what should it give?"),
)
MISSES_ATTACKS = Mistake(
    "misses_attacks",
    _.lazy("Attacks along one kind of line are missed"),
    _.lazy(
        "A board with such attacks can get the top score, so the search would stop on a false "
        "solution."
    ),
    _.lazy("Along how many lines can a queen attack another column, and does your test see each?"),
)
PAIRS_COUNTED_TWICE = Mistake(
    "pairs_counted_twice",
    _.lazy("Pairs are counted twice"),
    _.lazy("Two queens form one pair, whichever of them you name first."),
    _.lazy("How many times do your loops meet the queens of columns 0 and 1 together?"),
)
ASSUMES_EIGHT_QUEENS = Mistake(
    "assumes_eight_queens",
    _.lazy("The code assumes eight queens"),
    _.lazy("The number of rows and the number of pairs both depend on the size of the board."),
    _.lazy("Which number in your code is right only for a board of eight?"),
)
ALWAYS_THE_BEST = replace(
    shared.ALWAYS_THE_BEST,
    why=_.lazy("Both parents are then the same, and crossover has nothing to combine."),
)
RETURNS_AN_INDEX = Mistake(
    "returns_an_index",
    _.lazy("A position is returned instead of an individual"),
    _.lazy("The draw is right, but the caller needs genes to cross."),
    _.lazy("Once you know which slot has won, what is left to do?"),
)
ALL_FITNESSES_ZERO = Mistake(
    "all_fitnesses_zero",
    _.lazy("A population with no fitness at all is mishandled"),
    _.lazy("A wheel of size 0 has no shares, yet the search still needs parents, and varied ones."),
    _.lazy("What does the statement ask for when every fitness is 0?"),
)
TWINS_MERGED = Mistake(
    "twins_merged",
    _.lazy("Identical individuals share one chance"),
    _.lazy("A good individual spreads by being copied. If its copies count as one, it cannot."),
    _.lazy("What becomes of two equal keys in a dictionary?"),
)
CUT_OFF_BY_ONE = Mistake(
    "cut_off_by_one",
    _.lazy("The cut is off by one gene"),
    _.lazy("The cut is a number of genes, not the index of the last gene kept."),
    _.lazy("With a cut of 1, how many genes of the first parent should the first child have?"),
)
GENES_SHIFTED = Mistake(
    "genes_shifted",
    _.lazy("Genes move to other columns"),
    _.lazy("A row is only good in its own column, so the child loses what made its parents fit."),
    _.lazy(
        "From which parent, and from which column, does the first gene of your second child come?"
    ),
)
OVERWRITES_A_PARENT = Mistake(
    "overwrites_a_parent",
    _.lazy("The second child is a copy of its parent"),
    _.lazy(
        "It gets nothing from the first parent, as happens when that one is overwritten too early."
    ),
    _.lazy("When you build the second child, does the first parent still have its own genes?"),
)
CHILDREN_SWAPPED = Mistake(
    "children_swapped",
    _.lazy("The two children come in the wrong order"),
    _.lazy("Both are right, but a caller that takes only the first gets the other one."),
    _.lazy("With whose genes should the first child begin?"),
)
ONE_CHILD_ONLY = Mistake(
    "one_child_only",
    _.lazy("Only one child is returned"),
    _.lazy("One cut makes four pieces, and two of them are lost."),
    _.lazy("What can be made of the pieces that your child does not use?"),
)
INVERTED_RATE = Mistake(
    "inverted_rate",
    _.lazy("The mutation rate is the wrong way round"),
    _.lazy("A low rate then changes nearly every gene, and children inherit almost nothing."),
    _.lazy("How often is a uniform number between 0 and 1 above 0.1?"),
)
ONE_DRAW_FOR_THE_BOARD = Mistake(
    "one_draw_for_the_board",
    _.lazy("One draw decides for the whole board"),
    _.lazy("The rate is for each gene on its own, so any number of them may change."),
    _.lazy("How many times do you compare a random number with the rate?"),
)
WRONG_ROWS = Mistake(
    "wrong_rows",
    _.lazy("The new row is drawn from the wrong range"),
    _.lazy("A queen can then leave the board, or can never reach one of its rows."),
    _.lazy("What are the least and the greatest numbers that your draw can give?"),
)
ALWAYS_ANOTHER_ROW = Mistake(
    "always_another_row",
    _.lazy("A gene that is drawn again never keeps its row"),
    _.lazy("Genes then change more often than the statement's rule makes them."),
    _.lazy("Among how many rows should the draw choose?"),
)
