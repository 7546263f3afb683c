"""What the grader, the builder and the machine must agree on."""

# In a finished build.
COMPILED, STANDARD_LIBRARY = "sandbox.cwasm", "python"
# What the machine says of one that is damaged, or was made for another processor.
UNUSABLE = "Wasmtime cannot load"

# The grader's orders to the machine. Any other message is a command for the guest.
START, FORK, STOP = b"start", b"fork", b"stop"
# The first byte of a message from the machine, which the guest has no way to choose.
REPORT, DONE, REFUSED = b"r", b"d", b"n"
ENDED, ENDED_BY_MEMORY, ENDED_BY_CHAIN = b"e", b"m", b"c"
