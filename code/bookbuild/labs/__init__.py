"""The labs: each chapter's exercises, without their solutions."""
