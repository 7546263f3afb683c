from searchkit.quiz.pool import POOL_FILE
from searchvault.quiz.families import QUIZZES
from searchvault.quiz.pools import EXERCISES, pool_text, spec_text

if __name__ == "__main__":
    for exercise_id in QUIZZES:
        for name, text_of in ((POOL_FILE, pool_text), ("spec.json", spec_text)):
            path = EXERCISES / exercise_id / name
            path.write_text(text_of(exercise_id), "utf-8", newline="\n")
            print(f"Wrote {path}")
