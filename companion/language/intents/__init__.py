"""Two small models, learnt from the examples beside the wording."""
