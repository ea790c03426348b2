"""What `[behaviours]` asks for, checked and worked out for each card."""
