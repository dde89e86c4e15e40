"""What each command does to one batch. Workers run these, so they return bytes and flat totals."""
