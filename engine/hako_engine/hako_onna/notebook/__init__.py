"""What one seat can know: a fold over the events that it observed, which never sees the state."""
