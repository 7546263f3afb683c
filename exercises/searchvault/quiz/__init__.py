"""What makes, solves and marks the quizzes' questions.

After changing a family or its translation, rewrite the pools from the folder `exercises`:

    python -m searchvault.quiz
"""
