"""Works out what landed dice answer, without changing the table. Start with `interpret_throw`."""
