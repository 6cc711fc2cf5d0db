// Parses and describes what to attach to.
