"""What can be wrong with a game, besides what working it out finds. Each returns problems."""
