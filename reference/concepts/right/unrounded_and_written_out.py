"""Numbers keep all their decimals, and options are written out instead of lettered."""


def answer_sheet(student_id):
    from searchvault.quiz.marking import solved
    from searchvault.quiz.sheets import questions

    def typed(question):
        answer = solved(question).answer
        if question.form.kind == "number":
            return float(answer)
        keys = [answer] if question.form.kind == "one" else sorted(answer)
        return [
            f"({letter})" if key in question.form.labels else key
            for letter, key in question.letters.items()
            if key in keys
        ]

    return {each.name: typed(each) for each in questions("concepts", student_id)}
