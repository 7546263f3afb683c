"""No mistake has this name: the file is here to prove that the public check can fail."""

after_one_pass = [1, 1, 1, 1, 1]
