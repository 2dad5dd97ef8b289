"""What runs in the child process, beside a student's Python program. It needs only the standard library."""
