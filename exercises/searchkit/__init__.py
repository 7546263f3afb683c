"""What the public checks share. It ships in the handout, so nothing here solves an exercise."""
