"""The two sites, for the table and for the therapist, and the server that runs either."""
