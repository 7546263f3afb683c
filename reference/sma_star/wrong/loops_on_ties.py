"""Among equals, takes the shallowest and drops the deepest."""


def rank(node):
    return (node.f, len(node.path))
