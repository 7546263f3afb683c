after_one_pass = [1, 1, 1, 1, 1]
