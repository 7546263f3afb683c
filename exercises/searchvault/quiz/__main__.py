from searchkit.quiz.pool import POOL_FILE
from searchvault.quiz.families import QUIZZES
from searchvault.quiz.pools import EXERCISES, pool_text

if __name__ == "__main__":
    for exercise_id in QUIZZES:
        path = EXERCISES / exercise_id / POOL_FILE
        path.write_text(pool_text(exercise_id), "utf-8", newline="\n")
        print(f"Wrote {path}")
