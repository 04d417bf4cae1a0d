"""From a student's files to each of their answers, without running any code."""
