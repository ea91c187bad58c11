"""From a patient's words and the therapist's decisions to marks and figures."""
