"""What makes, solves and marks the quizzes' questions.

After changing a family or its translation, rewrite the pools and specs from `exercises/`:

    PYTHONPATH=../student_template python -m searchvault.quiz
"""
