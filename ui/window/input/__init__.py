"""From keys and the pointer to commands."""
