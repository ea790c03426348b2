"""What `edit` adds to the preview: the page's power to change a game's folder, and to ship it."""
