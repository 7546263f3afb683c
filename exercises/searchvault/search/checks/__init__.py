"""The hidden checks that our own exercises share with those that attach them."""
