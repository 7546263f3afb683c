"""What the public checks share. Students can read it all, so it holds no reference solution."""
