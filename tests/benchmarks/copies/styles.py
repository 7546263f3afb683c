"""A made-up student's habits: names, comments and ways of doing things, the first the likeliest."""

import re

NAMES = {
    "STATE": "state current node s curr cur u current_state n vertex here etat",
    "CHILD": "child neighbor next_state succ nxt successor v neighbour new_state s2 voisin",
    "COST": "cost step_cost c weight edge_cost step d cout",
    "UNUSED": "_ cost _cost c step_cost",
    "FRONTIER": "frontier open_list fringe pq heap open_set q todo agenda waiting frontiere",
    "QUEUE": "queue frontier q fringe to_visit open_list todo file",
    "STACK": "stack frontier fringe to_visit st todo pile",
    "SEEN": "visited explored seen closed reached closed_set done vus",
    "PARENT": "parent came_from parents prev pred previous father back",
    "BEST": "best_g g_score dist cost_so_far best costs g_values distances best_cost gs",
    "PATH": "path route p solution trail chemin",
    "GCOST": "g g_cost cur_cost current_cost path_cost so_far total g_val",
    "NEWG": "new_g new_cost tentative_g g2 ng alt candidate total_cost tentative",
    "FCOST": "f priority f_score f_cost estimate fval prio",
    "REBUILD": "reconstruct_path build_path get_path reconstruct backtrack make_path trace_back",
    "SEARCH": "search helper visit explore recurse rec go dfs_helper dive",
    "RESULT": "result res found r t outcome ans temp",
    "BOUND": "threshold bound limit f_limit cutoff seuil",
    "BOUNDS": "thresholds bounds limits history all_thresholds",
    "LEAST": "minimum next_threshold min_f smallest next_bound lowest min_exceeded",
    "COUNTER": "counter tie count_ order tiebreak uid",
    "ENTRY": "entry item top best_node elem picked",
}
COMMENTS = {
    "start": "initialize the frontier|start with the initial state|setup|init|data structures",
    "take": "get the next state|pop the next node|take the best one|remove from the frontier",
    "goal": "goal test|check if we reached the goal|found the goal|are we done?|goal reached",
    "expand": "expand the node|explore neighbors|look at all the successors|add the children",
    "skip": "skip outdated entries|already visited|we have seen this one|avoid cycles",
    "none": "no path found|no solution|failure|the frontier is empty|goal is unreachable",
}
_CHANGE_OF_HABIT = 0.15


class Style:
    def __init__(self, random):
        self.random = random
        self._habits = {}
        self._names = {role: self.popular(pool.split()) for role, pool in NAMES.items()}
        self._talks = random.choice([0, 0, 0.2, 0.6])

    def popular(self, options):
        weights = [1 / rank for rank in range(1, len(options) + 1)]
        return self.random.choices(options, weights)[0]

    def pick(self, habit, *options, always=False):
        """A student mostly makes the same choice in every exercise."""
        if habit not in self._habits or (not always and self.random.random() < _CHANGE_OF_HABIT):
            self._habits[habit] = self.popular(range(len(options)))
        return options[self._habits[habit] % len(options)]

    def says(self, topic):
        if self.random.random() >= self._talks:
            return ""
        return "# " + self.popular(COMMENTS[topic].split("|"))

    def named(self, text):
        return re.sub(r"\b[A-Z]{4,}\b", lambda role: self._names.get(role[0], role[0]), text)


def lines(*parts):
    return "\n".join(each for each in parts if each)


def block(head, *parts):
    return head + "\n" + re.sub(r"(?m)^(?=.)", "    ", lines(*parts))
