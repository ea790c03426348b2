"""What changed since the last release: found once, and told in words and in pictures."""
