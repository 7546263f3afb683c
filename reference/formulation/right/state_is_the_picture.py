"""The robot's state is the plan as it now looks, with the key gone and the robot's place."""


def robot_start(plan):
    picture = "#".join(plan)
    return picture, picture.index("S")


def robot_step(plan, state, action):
    picture, place = state
    width = len(plan[0]) + 1
    place += {"up": -width, "down": width, "left": -1, "right": 1}[action]
    if place not in range(len(picture)) or picture[place] in ("#D" if "K" in picture else "#"):
        return None
    if picture[place] == "K":
        picture = picture.replace("K", ".").replace("D", ".")
    return [(picture, place), 3.0 if picture[place] == "~" else 1.0]


def robot_is_goal(plan, state):
    picture, place = state
    if "K" not in picture and picture[place] == "G":
        return True
    return None
