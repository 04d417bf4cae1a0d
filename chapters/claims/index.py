# %% after reader
assert len(digits.X) == 60_000 and 1 - reader.score(*unseen_digits) < 0.0254

# %% after cell-01
linear, net = (models[-1].score(*arms) for models in training.values())
assert linear < 0.6 and net > 0.96
