"""The one pool of worker processes, their limits, and the shards of pieces that they are given."""
