"""Reading a fault off the answers, with questions that isolate one thing at a time."""
