"""What the hidden checks share: solvers, traps and diagnosis. It never reaches a student."""
