"""From sound to words and calls: the engines' protocol, the engines, and utterances."""
