# Generated from exercises/ara_star/spec.json by `make starters`. Edit that file.

def ara_star(problem, h, weights):
    """Yield (w, path) for each weight in turn, reusing the work of earlier rounds."""
    raise NotImplementedError
