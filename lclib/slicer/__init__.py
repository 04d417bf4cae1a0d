"""Source code as statements, and which of them a piece of code needs. Nothing here runs any."""
