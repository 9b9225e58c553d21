"""What is found in the full space, each in a tab beside the picture."""
