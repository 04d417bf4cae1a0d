"""Running students' code where it can do no harm: `host` is outside, and `guest` inside."""
