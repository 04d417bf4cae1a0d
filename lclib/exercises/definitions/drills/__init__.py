"""The book's drills, a file for each chapter. The chapter's own file lists them in `EXERCISES`."""
