# %% after cell-01
linear, net = (models[-1].score(*arms) for models in training.values())
assert linear < 0.6 and net > 0.96
