"""Small models, learnt from the examples beside the wording."""
