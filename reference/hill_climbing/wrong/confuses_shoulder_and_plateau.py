"""Calls every flat stretch a plateau."""


def answer_sheet(student_id):
    from hill_climbing.features import features_for

    names = {k: v.replace("shoulder", "plateau") for k, v in features_for(student_id).items()}
    return {"landscape_features": names}
