"""Hosts for a build's images: a folder that the user publishes, or a bucket."""
