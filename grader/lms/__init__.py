"""What passes between the grader and a learning management system."""
