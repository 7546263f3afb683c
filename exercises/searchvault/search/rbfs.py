"""The traps of recursive best-first search."""

from searchkit.graphs import sketch

# Below A, the only sibling is far worse than B, which waits one level up.
LIMIT_FROM_ABOVE = sketch("SA SB4 AC AD9 CG6 BG")
# A is entered again with the value 9. Its two branches then need not take turns as they first did.
SECOND_VISIT = sketch("SA SB8 AC AD2 CE2 DF2 EH2 FI2 HG3 IG4")
# E is long forgotten when the dearer route reaches it, so it has to be expanded again.
FORGOTTEN_ROUTE = sketch("SA AC CE EG9 SB4 BD DE")
