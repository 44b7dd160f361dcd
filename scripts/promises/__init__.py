"""What each release promised: its commands, and how far their outputs may change."""
