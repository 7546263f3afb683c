# Generated from exercises/beam/spec.json by `make starters`. Edit that file.

def beam_search(problem, h, k):
    """Keep the k best states of each level. Return a path, or None if the beam dies
    out.
    """
    raise NotImplementedError
