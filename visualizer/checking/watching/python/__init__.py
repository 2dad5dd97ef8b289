"""The tracer, which runs in a child process with a student's Python. It needs only the standard library."""
