"""The database of patients and materials, with its backups. Patients' data lives nowhere else."""
