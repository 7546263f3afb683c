"""The parent keeps no trace of a dropped child."""


def forget(leaf):
    if parent := leaf.parent:
        parent.children.remove(leaf.path[-1])
