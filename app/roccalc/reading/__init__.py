"""What people paste or upload, to columns. Where two readings differ, a question."""
