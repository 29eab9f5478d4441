"""What ``bookbuild.serve`` is made of: a file server, and builds on demand."""
