"""What people type, paste or tap, back into values."""
